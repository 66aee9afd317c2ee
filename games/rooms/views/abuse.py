"""Reporting a nickname in a room."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from accounts.players import player_id
from games.moderation.kinds import Reportable
from games.moderation.views import report_page
from games.rooms.models import Seat
from games.web.requests import Request
from games.web.responses import personal, shows_and_takes_forms


@personal
@shows_and_takes_forms
def report(request: Request, code: str) -> HttpResponse:
    viewer = get_object_or_404(Seat.objects.taken(), room__code=code, player=player_id(request))
    # Whoever was removed for their nickname can still be reported for it.
    items = [Reportable("seat", seat) for seat in viewer.room.seats.order_by("nickname")]
    return report_page(request, items, back=reverse("room_people", args=[code]))
