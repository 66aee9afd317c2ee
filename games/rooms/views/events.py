"""A room's state, as a server-sent event or as plain JSON."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from accounts.limits import client_address
from accounts.players import player_id
from games.rooms import live
from games.rooms.feeds import Watcher
from games.rooms.views.viewers import Viewer, viewer_of
from games.web import streams
from games.web.requests import Request
from games.web.responses import personal


@personal
@require_safe
def events(request: Request, code: str) -> HttpResponse:
    """One event, after which a browser asks again. `soldle serve` keeps the reply open instead."""
    viewer = _watcher(request, code)
    snapshot = live.snapshot_of(viewer.room)
    if request.method == "GET":
        request.META[streams.SOURCE] = Watcher(
            room_id=viewer.room.pk,
            seat_id=viewer.seat.pk if viewer.seat else None,
            player_id=player_id(request),
            session_key=request.session.session_key,
            address=client_address(request),
            first=snapshot,
        )
    return HttpResponse(streams.retry() + snapshot.event, content_type="text/event-stream")


@personal
@require_safe
def state(request: Request, code: str) -> HttpResponse:
    """The state as JSON, for polling where a proxy holds streams back."""
    snapshot = live.snapshot_of(_watcher(request, code).room)
    return HttpResponse(snapshot.data, content_type="application/json")


def _watcher(request: Request, code: str) -> Viewer:
    viewer = viewer_of(request, code)
    if not viewer.may_watch:
        raise PermissionDenied
    return viewer
