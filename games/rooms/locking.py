"""Locks a room for a change. A transaction locks it last, so that nobody waits long for it."""

from games.rooms.models import Room, Seat
from games.rooms.refusals import NotTheHost


def change(room: Room) -> None:
    """Hold the room until the transaction ends, raise its version, and read it afresh.

    Raises Room.DoesNotExist if it has gone.
    """
    Room.objects.filter(pk=room.pk).mark_changed()
    room.refresh_from_db(fields=["match", "is_locked", "version"])


def change_as_host(seat: Seat, *, or_stand_in: bool = False) -> Room:
    """Like `change`, but raises NotTheHost for anyone else's seat."""
    change(seat.room)
    seats = seat.room.seats
    if seat != (seats.host() if or_stand_in else seats.taken().first()):
        raise NotTheHost
    return seat.room
