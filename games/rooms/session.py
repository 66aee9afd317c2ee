"""Remembers, in the session, the people who share one browser in a room.

The first is the browser's own player. Each later one is a guest made for that room alone, so nobody
gets another's guesses, and the browser keeps its own games.
"""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts.players import player_id
from games.rooms.models import Room, Seat

SESSION_KEY = "room_players"
REMEMBERED = 10
OWN = 0
"""Stands for the browser's own player, whose id changes when a guest signs in."""


def players(request: HttpRequest, room: Room) -> list[int | None]:
    """The ids of the browser's players in a room, starting with the one who is playing now."""
    own = player_id(request)
    return [own if each == OWN else each for each in _stored(request, room)]


def seats(request: HttpRequest, room: Room) -> QuerySet[Seat]:
    return room.seats.taken().filter(player__in=players(request, room)).order_by("pk")


def play_as(request: HttpRequest, seat: Seat) -> None:
    """Hand the browser to a seat's player. Forms that were drawn for the last one stop working."""
    chosen = OWN if seat.player_id == player_id(request) else seat.player_id
    before = _stored(request, seat.room)
    if chosen != before[0]:
        rooms = request.session.get(SESSION_KEY, {})
        rooms[seat.room.code] = [chosen, *(each for each in before if each != chosen)]
        request.session[SESSION_KEY] = dict(list(rooms.items())[-REMEMBERED:])
        rotate_token(request)


def _stored(request: HttpRequest, room: Room) -> list[int]:
    return list(request.session.get(SESSION_KEY, {}).get(room.code, [OWN]))
