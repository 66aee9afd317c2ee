"""Draws the parts of a room's pages that their viewers share, once for each state of the room.

A page has two layers. The shared parts, in templates/rooms/shared.html, are pushed to it whenever
they differ. The rest is its viewer's own, and is fetched again only when the page's key changes.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from games import cache
from games.rooms.clock import Phase
from games.rooms.live import milliseconds
from games.rooms.state import State
from games.web.markup import compact

GRIDS_ON_A_PHONE = 6
NAMES_ON_A_PHONE = 10
ON_THE_PODIUM = 3
CROWD_SIZES = (4, 10, 20, 36, 64)
"""room-screen.css has a layout for up to each of these many people, and one for any more."""

STAGE_PARTS = {
    Phase.LOBBY: ["lock_notice", "names"],
    Phase.COUNTDOWN: [],
    Phase.PLAYING: ["grids"],
    Phase.BREAK: ["scores"],
    Phase.PODIUM: ["podium", "scores"],
}


class Page(StrEnum):
    ROOM = "room"
    SCREEN = "screen"
    PEOPLE = "people"
    REPORT = "report"


@dataclass(frozen=True)
class OpenPage:
    """One of a room's pages, as one viewer has it. A big screen may have no seat."""

    page: Page
    seat_id: int | None
    language: str

    def key(self, state: State) -> str:
        """A name for the viewer's own layer, made of everything in the room that it depends on."""
        own, phase = state.present.get(self.seat_id or 0), state.stage.phase
        facts: list[object] = [state.stage.key]
        if own:
            is_playing = own.status != "watching"
            facts.append("playing" if is_playing else "watching")
            has_board = self.page == Page.ROOM and phase == Phase.PLAYING and is_playing
            if own.id == state.runner_id and not has_board:  # which has no buttons for the host
                facts += ["host" if own.id == state.host_id else "stand-in"]
                facts += ["locked"] if state.is_locked else []
            if self.page == Page.ROOM and phase in (Phase.BREAK, Phase.PODIUM):
                facts += [own.rank, own.points]
        return ".".join(map(str, facts))

    def parts(self, state: State) -> dict[str, SafeString]:
        """The shared parts, by name."""
        may_remove = self.page == Page.PEOPLE and self.seat_id == state.host_id
        return _draw(state, self.page, self.language, may_remove)

    def updates(self, state: State) -> str:
        """The shared parts together. htmx swaps each for the element that has its id."""
        return "".join(self.parts(state).values())


@cache.cached(size=256)
def _draw(state: State, page: Page, language: str, may_remove: bool) -> dict[str, SafeString]:
    names = {
        Page.ROOM: ["headcount", *STAGE_PARTS[state.stage.phase]],
        Page.SCREEN: STAGE_PARTS[state.stage.phase],
        Page.PEOPLE: ["lock_notice", "people"],
        Page.REPORT: [],
    }[page]
    values = _values(state, is_screen=page == Page.SCREEN, may_remove=may_remove)
    return {name: _render(name, language, **values[name]) for name in ["progress", *names]}


@lru_cache(maxsize=256)
def _render(name: str, language: str, /, **values: Hashable) -> SafeString:
    """One part, on one line. Most changes to a room leave most parts' values as they were."""
    with translation.override(language):
        return SafeString(compact(render_to_string(f"rooms/shared.html#{name}", values)))


def _values(state: State, *, is_screen: bool, may_remove: bool) -> dict[str, dict[str, Hashable]]:
    """What each part shows. A big screen has everyone, and a phone a few, however full the room."""
    everyone, stage = tuple(state.present.values()), state.stage
    players = tuple(racer for racer in state.racers if racer.rank)
    count = len(everyone if stage.phase == Phase.LOBBY else players)
    crowd = next((size for size in CROWD_SIZES if count <= size), "more") if is_screen else ""
    listed = {
        "crowd": crowd,
        "code": state.code,
        "has_more": not crowd and count > NAMES_ON_A_PHONE,
    }
    roles = {"host_id": state.host_id, "runner_id": state.runner_id}
    has_winner = stage.phase == Phase.PLAYING and players and players[0].status == "won"
    return {
        "progress": {
            "until": milliseconds(stage.until) if stage.until else 0,
            "winner": players[0].name if has_winner else "",
        },
        "headcount": {"count": len(everyone)},
        "lock_notice": {"is_locked": state.is_locked},
        "names": {
            "racers": everyone if is_screen else everyone[-NAMES_ON_A_PHONE:],
            "count": count,
            **listed,
            **roles,
        },
        "grids": {
            # A big screen's stay where they are, so that each player can keep an eye on theirs.
            "racers": tuple(sorted(players)) if is_screen else players[:GRIDS_ON_A_PHONE],
            "shape": state.shape,
            "crowd": crowd,
        },
        "scores": {"racers": players if is_screen else players[:NAMES_ON_A_PHONE], **listed},
        "podium": {"racers": tuple(racer for racer in players[:ON_THE_PODIUM] if racer.points)},
        "people": {
            "racers": everyone,
            "may_remove": may_remove,
            "removed": tuple(state.removed.items()) if may_remove else (),
            **roles,
        },
    }
