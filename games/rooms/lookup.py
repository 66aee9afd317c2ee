"""Loads the rows that every guess in a room needs.

It uses raw SQL, because building these queries with the ORM took half of such a guess's CPU.
"""

from games import cache
from games.models import Puzzle
from games.rooms.models import Room, Round, Seat


def room(code: str) -> Room | None:
    return next(iter(Room.objects.raw("SELECT * FROM games_room WHERE code = %s", [code])), None)


def taken_seat(room: Room, player_id: int) -> Seat | None:
    sql = "SELECT * FROM games_seat WHERE room_id = %s AND player_id = %s AND status = 'taken'"
    for seat in Seat.objects.raw(sql, [room.pk, player_id]):
        seat.room = room
        return seat
    return None


def round_of(room: Room, round_id: int) -> Round | None:
    sql = "SELECT * FROM games_round WHERE room_id = %s AND id = %s"
    for round_ in Round.objects.raw(sql, [room.pk, round_id]):
        round_.puzzle = puzzle(round_.puzzle_id)
        return round_
    return None


@cache.cached(size=256, seconds=60)
def puzzle(puzzle_id: int) -> Puzzle:
    """A round's puzzle, which never changes. Raises Room.DoesNotExist once it is deleted."""
    try:
        return Puzzle.objects.get(pk=puzzle_id)
    except Puzzle.DoesNotExist:
        raise Room.DoesNotExist from None
