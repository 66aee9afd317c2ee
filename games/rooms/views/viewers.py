"""Who is asking about a room, and whether they belong there."""

from functools import wraps
from http import HTTPStatus
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.rooms import lookup, presence, session
from games.rooms.drawing import OpenPage, Page
from games.rooms.models import LIFETIME, Room, Seat
from games.web.requests import Request
from games.web.responses import P, View


class Viewer(NamedTuple):
    room: Room
    seat: Seat | None
    has_screen_code: bool = False
    """A big screen needs no seat, and so no cookie: its address has `?screen=` instead."""

    @property
    def may_watch(self) -> bool:
        return self.seat is not None or self.has_screen_code

    def opens(self, page: Page) -> OpenPage:
        return OpenPage(page, self.seat.pk if self.seat else None, get_language())


def viewer_of(request: HttpRequest, code: str) -> Viewer:
    """Find the room and the visitor's seat, and mark them as present. Raises Http404."""
    room = lookup.room(code)
    if room is None or room.created_at + LIFETIME <= timezone.now():
        raise Http404
    player = session.players(request, room)[0]
    seat = lookup.taken_seat(room, player) if player else None
    if seat:
        presence.touch_if_due(seat)
    return Viewer(
        room, seat, constant_time_compare(request.GET.get("screen", ""), room.screen_code)
    )


def says_when_gone(view: View[P]) -> View[P]:
    """Make a view explain that its room has gone, in place of the usual 404 page."""

    @wraps(view)
    def wrapper(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except (Http404, Room.DoesNotExist):
            context = {"reason": _("Room not found. Rooms expire after one day.")}
            return render(request, "rooms/shut.html", context, status=HTTPStatus.NOT_FOUND)

    return wrapper
