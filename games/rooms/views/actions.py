"""The buttons in a room: the host's, and everyone's."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.receipts import drop_receipts
from games.rooms import matches, seating, wording
from games.rooms.models import Seat
from games.rooms.refusals import RoomRefusal
from games.rooms.views.viewers import says_when_gone, viewer_of
from games.web.requests import Request, arrival, next_url
from games.web.responses import go_to, personal, see_other


def action(act: Callable[[Request, Seat], None]) -> Callable[..., HttpResponse]:
    """A view that acts for the player's seat, says why if it is refused, and then goes back."""

    @personal
    @require_POST
    @says_when_gone
    @wraps(act)
    def view(request: Request, code: str) -> HttpResponse:
        room, seat, _has_screen_code = viewer_of(request, code)
        if seat is None:
            return go_to(request, room.get_invite_url())
        try:
            act(request, seat)
        except RoomRefusal as refusal:
            messages.error(request, wording.explain(refusal))
        return see_other(next_url(request, room.get_absolute_url()))

    return view


@action
def start(request: Request, seat: Seat) -> None:
    matches.start(seat)


@action
def move_on(request: Request, seat: Seat) -> None:
    matches.move_on(seat, request.POST.get("stage", ""), arrival(request))


@action
def lock(request: Request, seat: Seat) -> None:
    seating.lock(seat, is_locked="unlock" not in request.POST)


@action
def remove(request: Request, seat: Seat) -> None:
    """Remove the seat whose id is `seat`, or let back in the one whose id is `undo`."""
    sent = request.POST.get("undo") or request.POST.get("seat", "")
    seat_id = int(sent) if sent.isdecimal() and len(sent) < 19 else 0
    if "undo" in request.POST:
        if back := seating.let_back_in(seat, seat_id):
            messages.success(request, _("%(name)s is back in the room.") % {"name": back.nickname})
    elif removed := seating.remove(seat, seat_id):
        messages.success(request, _("%(name)s has been removed.") % {"name": removed.nickname})


@action
def take_part(request: Request, seat: Seat) -> None:
    seating.set_playing(seat, is_playing="watch" not in request.POST)


@personal
@require_POST
@says_when_gone
def leave(request: Request, code: str) -> HttpResponse:
    if seat := viewer_of(request, code).seat:
        seating.leave(seat)
        drop_receipts(request)
        messages.success(request, _("You have left the room."))
    return see_other(reverse("new_room"))
