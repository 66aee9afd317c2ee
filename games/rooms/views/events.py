"""A room's event streams: HTML for its own pages, and JSON for other programs."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, HttpResponseForbidden
from django.views.decorators.http import require_safe

from accounts.limits import client_address
from accounts.players import player_id
from games.rooms.drawing import OpenPage, Page
from games.rooms.feeds import Watcher
from games.rooms.live import Snapshot
from games.rooms.state import current, read_all
from games.rooms.views.viewers import Viewer, viewer_of
from games.web import streams
from games.web.requests import Request
from games.web.responses import personal


@personal
@require_safe
def updates(request: Request, code: str) -> HttpResponse:
    """The stream that keeps one of the room's pages, named by `?page=`, up to date."""
    viewer = viewer_of(request, code)
    if not viewer.may_watch:
        # With no error page, which nobody would see, and which would use up a waiting message.
        return HttpResponseForbidden()
    name = request.GET.get("page", Page.ROOM)
    if name not in list(Page):
        raise Http404
    return _stream(request, viewer, Snapshot(current(viewer.room)), viewer.opens(Page(name)))


@personal
@require_safe
def events(request: Request, code: str) -> HttpResponse:
    """The stream of the room's whole state, as JSON."""
    viewer = _watcher(request, code)
    return _stream(request, viewer, Snapshot(*read_all([viewer.room])))


@personal
@require_safe
def state(request: Request, code: str) -> HttpResponse:
    """The same JSON, for polling."""
    snapshot = Snapshot(*read_all([_watcher(request, code).room]))
    return HttpResponse(snapshot.data, content_type="application/json")


def _watcher(request: Request, code: str) -> Viewer:
    viewer = viewer_of(request, code)
    if not viewer.may_watch:
        raise PermissionDenied
    return viewer


def _stream(
    request: Request, viewer: Viewer, first: Snapshot, page: OpenPage | None = None
) -> HttpResponse:
    """One event, after which a browser asks again. `soldle serve` keeps the reply open instead."""
    watcher = Watcher(
        room_id=viewer.room.pk,
        seat_id=viewer.seat.pk if viewer.seat else None,
        player_id=player_id(request),
        session_key=request.session.session_key,
        address=client_address(request),
        first=first,
        page=page,
    )
    if request.method == "GET":
        request.META[streams.SOURCE] = watcher
    content = streams.retry() + watcher.subscription().event
    return HttpResponse(content, content_type="text/event-stream")
