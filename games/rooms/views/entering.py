"""Opening a room, and joining one."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render

from accounts import limits
from accounts.models import Player
from accounts.players import current_player, player_id
from accounts.receipts import takes_receipt
from games.rooms import seating, session, wording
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
    """Ask for a nickname. With `?another`, it is for someone who shares a player's browser."""
    room, seat, _ = viewer_of(request, code)
    form = SeatForm(request.POST if request.method == "POST" else None)
    try:
        if seat is None or "another" in request.GET:
            for player in session.players(request, room):
                seating.check_entry(room, player)  # before a newcomer is stored
            if not form.is_valid():
                return render(request, "rooms/join.html", {"form": form}, status=form_status(form))
            seat = seating.join(room, _joining(request, room), form.cleaned_data["nickname"])
            session.play_as(request, seat)
    except RoomRefusal as refusal:
        context = {"reason": wording.explain(refusal), "may_change": True}
        return render(request, "rooms/shut.html", context, status=HTTPStatus.FORBIDDEN)
    return see_other(room.get_absolute_url())


@takes_receipt
@personal
@shows_and_takes_forms
@says_when_gone
def who(request: Request, code: str) -> HttpResponse:
    """Ask whoever typed the room's code which of this browser's players they are."""
    room = viewer_of(request, code).room
    seats = {str(seat.pk): seat for seat in session.seats(request, room)}
    if not seats:
        return see_other(room.get_invite_url())
    if chosen := seats.get(request.POST.get("seat", "")):
        session.play_as(request, chosen)
        return see_other(room.get_absolute_url())
    return render(request, "rooms/who_is_there.html", {"room": room, "seats": seats.values()})


def _joining(request: Request, room: Room) -> Player:
    if "another" in request.GET:
        limits.NEW_GUESTS.spend(limits.client_address(request))
        return Player.objects.create()
    playing = session.players(request, room)[0]
    return stored_player(request) if playing == player_id(request) else Player(pk=playing)
