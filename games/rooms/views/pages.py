"""A room's own page, its big screen, and the list of its people."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.origin import public_host
from games import wording
from games.rooms import results, seating, state
from games.rooms.clock import Phase
from games.rooms.models import Room
from games.rooms.state import State
from games.rooms.views import board, context
from games.rooms.views.viewers import Viewer, says_when_gone, viewer_of
from games.web.invitations import invitation
from games.web.requests import Request
from games.web.responses import personal, see_other, shows_and_takes_forms


@personal
@shows_and_takes_forms
@says_when_gone
def room(request: Request, code: str) -> HttpResponse:
    """The page for the room's present stage. A board's own requests add `?round=`."""
    viewer = viewer_of(request, code)
    if viewer.seat is None:
        invite = viewer.room.get_invite_url()
        return HttpResponseClientRedirect(invite) if request.htmx else see_other(invite)
    if request.method == "POST" or request.htmx:
        return board.answer(request, viewer.seat)

    current = state.read(viewer.room)
    stage = current.stage
    if stage.phase == Phase.PLAYING and stage.round and viewer.seat.is_playing:
        return board.show(request, viewer.seat, stage.round, current)
    shown = _stage_context(request, viewer, current)
    if stage.round and shown.get("word"):
        shown["games"] = results.best_games(stage.round, current.racers)
    if stage.phase == Phase.PODIUM:
        shown["share_text"] = results.share_text(viewer.seat, current, public_host())
    return render(request, "rooms/page.html", shown)


@personal
@require_safe
@says_when_gone
def screen(request: Request, code: str) -> HttpResponse:
    viewer = viewer_of(request, code)
    if not viewer.may_watch:
        return see_other(viewer.room.get_invite_url())
    shown = _stage_context(request, viewer, state.read(viewer.room))
    shown |= _invitation(request, viewer.room) | {"page_url": request.get_full_path()}
    return render(request, "rooms/screen.html", shown)


@personal
@require_safe
@says_when_gone
def people(request: Request, code: str) -> HttpResponse:
    viewer = viewer_of(request, code)
    if viewer.seat is None:
        return see_other(viewer.room.get_invite_url())
    seats = viewer.room.seats.taken()
    shown = {
        **context.of_room(viewer, state.read(viewer.room)),
        **_invitation(request, viewer.room),
        "screen_url": context.screen_url(viewer.room),
        "removable": set(
            seats.filter(joined_at__gt=viewer.seat.joined_at).values_list("pk", flat=True)
        ),
        "knows_the_words": seating.knows_the_words(viewer.room, viewer.seat.player_id),
    }
    return render(request, "rooms/people.html", shown)


def _invitation(request: Request, room: Room) -> dict[str, object]:
    return invitation(request, room.get_invite_url(), room.short_code)


def _stage_context(request: Request, viewer: Viewer, current: State) -> dict[str, Any]:
    room, stage = viewer.room, current.stage
    shown = context.of_room(viewer, current) | {"screen_url": context.screen_url(room)}
    if stage.phase == Phase.LOBBY:
        shown |= _invitation(request, room)
        shown["rules"] = {"example": wording.example()}
        shown["source"] = room.edition.label if room.edition else ""
        shown["knows_the_words"] = viewer.seat and seating.knows_the_words(
            room, viewer.seat.player_id
        )
    elif stage.round and stage.phase in (Phase.BREAK, Phase.PODIUM):
        shown["word"] = results.word_of(stage.round)
    return shown
