"""Reporting a nickname in a room."""

from django.http import Http404, HttpResponse
from django.urls import reverse

from games.moderation.kinds import Reportable
from games.moderation.views import report_page
from games.rooms.drawing import Page
from games.rooms.state import current
from games.rooms.views import context
from games.rooms.views.pages import has_round_begun, page_or_stage
from games.rooms.views.viewers import viewer_of
from games.web.requests import Request
from games.web.responses import go_to, personal, shows_and_takes_forms


@personal
@shows_and_takes_forms
def report(request: Request, code: str) -> HttpResponse:
    viewer = viewer_of(request, code)
    if viewer.seat is None and request.htmx:
        return go_to(request, viewer.room.get_invite_url())
    if viewer.seat is None:
        raise Http404
    state = current(viewer.room)
    if has_round_begun(request, viewer, state):
        return go_to(request, viewer.room.get_absolute_url())
    shown = context.of_page(viewer, state, Page.REPORT)
    if request.htmx:  # its stage leaves the form out, so that a choice made there stays
        return page_or_stage(request, "rooms/report.html", shown)
    # Whoever was removed for their nickname can still be reported for it.
    items = [Reportable("seat", seat) for seat in viewer.room.seats.order_by("nickname")]
    back = reverse("room_people", args=[code])
    return report_page(request, items, back=back, template="rooms/report.html", extra=shown)
