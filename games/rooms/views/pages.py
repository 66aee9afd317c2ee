"""A room's own page, its big screen, and the list of its people.

htmx asks each of them for what it has missed, and names the key of what it shows in `?showing=`.
While that key holds, the reply is the shared parts. Otherwise it is a new `#stage`.
"""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from django_htmx.http import reswap, retarget

from accounts.origin import public_host
from games import cache
from games.rooms import results, seating
from games.rooms.clock import Phase
from games.rooms.drawing import Page
from games.rooms.models import Room
from games.rooms.state import State, current
from games.rooms.views import board, context
from games.rooms.views.viewers import Viewer, says_when_gone, viewer_of
from games.web.invitations import invitation
from games.web.requests import Request
from games.web.responses import go_to, personal, shows_and_takes_forms


@personal
@shows_and_takes_forms
@says_when_gone
def room(request: Request, code: str) -> HttpResponse:
    """The page for the room's present stage. A board's own requests add `?round=`."""
    viewer = viewer_of(request, code)
    if viewer.seat is None:
        return go_to(request, viewer.room.get_invite_url())
    if request.method == "POST" or (request.htmx and "round" in request.GET):
        return board.answer(request, viewer.seat)
    state = current(viewer.room)
    if reply := _updates_only(request, viewer, state, Page.ROOM):
        return reply
    stage = state.stage
    if stage.phase == Phase.PLAYING and stage.round and viewer.seat.is_playing:
        return _as_stage(board.show(request, viewer.seat, stage.round, state))
    shown = _stage_context(request, viewer, state, Page.ROOM)
    if stage.phase == Phase.PODIUM:
        shown["share_text"] = results.share_text(viewer.seat, state, public_host())
    return page_or_stage(request, "rooms/page.html", shown)


@personal
@require_safe
@says_when_gone
def screen(request: Request, code: str) -> HttpResponse:
    viewer = viewer_of(request, code)
    if not viewer.may_watch:
        return go_to(request, viewer.room.get_invite_url())
    state = current(viewer.room)
    if reply := _updates_only(request, viewer, state, Page.SCREEN):
        return reply
    shown = _stage_context(request, viewer, state, Page.SCREEN) | {"is_screen": True}
    return page_or_stage(request, "rooms/screen.html", shown | _invitation(request, viewer.room))


@personal
@require_safe
@says_when_gone
def people(request: Request, code: str) -> HttpResponse:
    viewer = viewer_of(request, code)
    if viewer.seat is None:
        return go_to(request, viewer.room.get_invite_url())
    state = current(viewer.room)
    if has_round_begun(request, viewer, state):
        return go_to(request, viewer.room.get_absolute_url())
    if reply := _updates_only(request, viewer, state, Page.PEOPLE):
        return reply
    shown = context.of_page(viewer, state, Page.PEOPLE) | _invitation(request, viewer.room)
    shown["knows_the_words"] = seating.knows_the_words(viewer.room, viewer.seat.player_id)
    return page_or_stage(request, "rooms/people.html", shown)


def _updates_only(
    request: Request, viewer: Viewer, state: State, page: Page
) -> HttpResponse | None:
    """The shared parts, if htmx asked and the rest of its page still holds."""
    opened = viewer.opens(page)
    if request.htmx and request.GET.get("showing") == opened.key(state):
        return HttpResponse(opened.updates(state))
    return None


def has_round_begun(request: Request, viewer: Viewer, state: State) -> bool:
    """Whether a player on another page is due at their board since that page was drawn."""
    stage, drawn_at = state.stage, request.GET.get("showing", "").partition(".")[0]
    is_due = stage.phase in (Phase.COUNTDOWN, Phase.PLAYING) and drawn_at not in ("", stage.key)
    return is_due and viewer.seat is not None and viewer.seat.is_playing


def page_or_stage(request: Request, template: str, shown: dict[str, Any]) -> HttpResponse:
    return _as_stage(render(request, f"{template}#new_stage" if request.htmx else template, shown))


def _as_stage(response: HttpResponse) -> HttpResponse:
    """Have htmx, if it asked, put the reply in place of the page's stage."""
    return reswap(retarget(response, "#stage"), "outerHTML")


def _invitation(request: Request, room: Room) -> dict[str, object]:
    return invitation(request, room.get_invite_url(), room.short_code)


def _stage_context(request: Request, viewer: Viewer, state: State, page: Page) -> dict[str, Any]:
    room, seat, shown = viewer.room, viewer.seat, context.of_page(viewer, state, page)
    if state.stage.phase == Phase.LOBBY:
        shown |= _invitation(request, room)
        shown["minutes"] = room.seconds // 60
        shown["knows_the_words"] = seat and seating.knows_the_words(room, seat.player_id)
    elif state.stage.phase in (Phase.BREAK, Phase.PODIUM):
        shown |= _revealed(state, get_language())
    return shown


@cache.cached(size=64)
def _revealed(state: State, language: str) -> dict[str, str]:
    """The last round's word and best games, drawn once for everyone."""
    shown: dict[str, Any] = {}
    if round_ := state.stage.round:
        shown = {"word": results.word_of(round_), "games": results.best_games(round_, state.racers)}
    return {
        name: render_to_string(f"rooms/revealed.html#{name}", shown) for name in ["word", "guesses"]
    }
