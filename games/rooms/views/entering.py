"""Opening a room, and joining one."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render

from accounts.players import current_player, player_id
from accounts.receipts import takes_receipt
from games.rooms import seating, wording
from games.rooms.forms import RoomForm, SeatForm
from games.rooms.models import Room
from games.rooms.refusals import RoomRefusal
from games.rooms.views.viewers import says_when_gone, viewer_of
from games.web.players import stored_creator, stored_player
from games.web.requests import Request
from games.web.responses import form_status, personal, see_other, shows_and_takes_forms


@takes_receipt
@personal
@shows_and_takes_forms
def new(request: Request) -> HttpResponse:
    player = current_player(request)
    form = RoomForm(
        request.POST if request.method == "POST" else None,
        host=player,
        initial={"edition": request.GET.get("edition") or player.home_edition},
    )
    if not form.is_valid():
        context = {"form": form, "rooms": Room.objects.joined_by(player.pk)}
        return render(request, "rooms/new.html", context, status=form_status(form))
    chosen = form.cleaned_data
    seat = seating.open_room(
        stored_creator(request),
        chosen["nickname"],
        chosen["edition"],
        rounds=chosen["rounds"],
        seconds=chosen["seconds"],
        is_playing=not chosen["only_watches"],
    )
    return see_other(seat.room.get_absolute_url())


@takes_receipt
@personal
@shows_and_takes_forms
@says_when_gone
def join(request: Request, code: str) -> HttpResponse:
    room, seat, _ = viewer_of(request, code)
    form = SeatForm(request.POST if request.method == "POST" else None)
    try:
        if seat is None:
            seating.check_entry(room, player_id(request))  # before a newcomer is stored
            if not form.is_valid():
                return render(request, "rooms/join.html", {"form": form}, status=form_status(form))
            seating.join(room, stored_player(request), form.cleaned_data["nickname"])
    except RoomRefusal as refusal:
        context = {"reason": wording.explain(refusal), "may_change": True}
        return render(request, "rooms/shut.html", context, status=HTTPStatus.FORBIDDEN)
    return see_other(room.get_absolute_url())
