"""What every page of a room is drawn from."""

import math
from typing import Any, NamedTuple

from django.urls import reverse

from games.models import Puzzle
from games.rooms import live
from games.rooms.clock import Phase
from games.rooms.models import Room
from games.rooms.state import Racer, State
from games.rooms.views.viewers import Viewer

RIVALS_SHOWN = 8
ON_THE_PODIUM = 3
RELOAD_SECONDS = 5
"""Without a script, a page with nothing to type in reloads this often."""


class Shape(NamedTuple):
    """The size and writing direction of a round's grids."""

    length: int
    tries: int
    direction: str

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Shape":
        return cls(puzzle.length, puzzle.tries, puzzle.language_rules.direction)


def of_room(viewer: Viewer, state: State) -> dict[str, Any]:
    room, stage = viewer.room, state.stage
    seat_id = viewer.seat.pk if viewer.seat else 0
    query = {"screen": room.screen_code} if viewer.has_screen_code else None
    left = math.ceil((stage.until - state.now).total_seconds()) if stage.until else None
    return {
        "code": room.code,
        "short_code": room.short_code,
        "is_locked": room.is_locked,
        "page_url": room.get_absolute_url(),
        "events_url": reverse("room_events", args=[room.code], query=query),
        "state_url": reverse("room_state", args=[room.code], query=query),
        "version": room.version,
        "server_time": live.milliseconds(state.now),
        "until": live.milliseconds(stage.until) if stage.until else 0,
        "seconds_left": left,
        "time_left": f"{left // 60}:{left % 60:02}" if left else "",
        "reload_seconds": min(left or RELOAD_SECONDS, RELOAD_SECONDS),
        "phase": stage.phase.value,
        "stage": stage.key,
        "number": stage.round.number if stage.round else 0,
        "round_count": state.round_count,
        "minutes": room.seconds // 60,
        "shape": Shape.of(stage.round.puzzle)
        if stage.round and stage.phase == Phase.PLAYING
        else None,
        "most_rivals": RIVALS_SHOWN,
        "most_scorers": ON_THE_PODIUM,
        "seat_id": seat_id,
        "host_id": state.host_id,
        "is_host": seat_id == state.host_id,
        "own": next((racer for racer in state.racers if racer.id == seat_id), None),
        **_lists(state.racers, seat_id),
    }


def _lists(racers: list[Racer], seat_id: int) -> dict[str, list[Racer]]:
    """Who is in each list. static/js/room-players.js makes the same choice for updates."""
    players = [racer for racer in racers if racer.rank]
    return {
        "everyone": racers,
        "players": players,
        "wall": sorted(players),
        "rivals": [racer for racer in players if racer.id != seat_id][:RIVALS_SHOWN],
        "scorers": [racer for racer in players if racer.points][:ON_THE_PODIUM],
    }


def screen_url(room: Room) -> str:
    return reverse("room_screen", args=[room.code], query={"screen": room.screen_code})
