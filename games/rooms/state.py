"""A room as every screen may see it: names, colours and points, and never a letter."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

from django.db.models import F
from django.utils import timezone

from games import cache
from games.models import Game, Puzzle
from games.rooms import clock, lookup
from games.rooms.clock import Phase, Stage
from games.rooms.models import LIFETIME, Room, Round, Seat
from games.rules.marks import CORRECT, PRESENT
from games.rules.points import ranks
from games.rules.referee import Outcome

SEAT_FIELDS = (
    "id",
    "room_id",
    "player_id",
    "nickname",
    "status",
    "is_playing",
    "is_away",
    "points",
    "in_result",
)


class Racer(NamedTuple):
    """One seat. The JSON of `events/` and `state/` has these fields in this order."""

    id: int
    name: str
    status: str
    """`watching`, `away`, or their round's outcome: `playing`, `won` or `lost`."""
    marks: str
    """The round's rows, such as "G-Y-- GGGGG"."""
    gained: int
    points: int
    rank: int
    """By points, from 1. It is 0 for someone who is not in the match."""


class Shape(NamedTuple):
    """The size and writing direction of a round's grids."""

    length: int
    tries: int
    direction: str

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        return cls(puzzle.length, puzzle.tries, puzzle.language_rules.direction)


@dataclass(frozen=True, eq=False)
class State:
    """One reading of a room. What is drawn from it is cached by its identity."""

    code: str
    version: int
    now: datetime
    changes_at: datetime
    """When the clock alone next changes the state, or else ends the room."""
    stage: Stage
    rounds: list[Round]
    round_count: int
    shape: Shape | None
    is_locked: bool
    racers: list[Racer]
    """The leaders first: during a round, those nearest to its word; afterwards, by points."""
    present: dict[int, Racer]
    """Those in the room now, by id, in the order that they joined. A result also has leavers."""
    removed: dict[int, str]
    """Their nicknames, by id."""
    runner_id: int | None
    """Who can move the match on: the host or, while they are away, their stand-in."""

    @property
    def host_id(self) -> int | None:
        return next(iter(self.present), None)

    def is_after(self, other: Self) -> bool:
        return (self.version, self.changes_at) > (other.version, other.changes_at)


Boards = dict[int, tuple[str, str]]
"""Each player's outcome and marks in one round."""


def current(room: Room) -> State:
    """The room's state, read once for all the requests that find it at the same version."""
    if (state := _read(room)).changes_at > timezone.now():
        return state
    cache.discard(_read, room)
    return _read(room)


@cache.cached(size=256, key=lambda room: (room.code, room.version))
def _read(room: Room) -> State:
    return read_all([room])[0]


def read_all(rooms: Sequence[Room]) -> list[State]:
    """Read the rooms' states in three queries, once their rounds' puzzles are cached.

    They are read after the rooms, so no state is older than its version says.
    """
    now, ids = timezone.now(), [room.pk for room in rooms]
    rounds, seats = defaultdict(list), defaultdict(list)
    for each in Round.objects.filter(room__in=ids, match=F("room__match")):
        each.puzzle = lookup.puzzle(each.puzzle_id)
        rounds[each.room_id].append(each)
    all_seats = Seat.objects.filter(room__in=ids).order_by("joined_at", "pk")
    for seat in all_seats.values_list(*SEAT_FIELDS, named=True):
        seats[seat.room_id].append(seat)
    stages = [clock.stage_at(rounds[room.pk], now) for room in rooms]
    boards = _boards([stage.round.puzzle_id for stage in stages if stage.round])

    states = []
    for room, stage in zip(rooms, stages, strict=True):
        puzzle = stage.round.puzzle if stage.round else None
        racers = _racers(stage, seats[room.pk], boards[puzzle.pk] if puzzle else {})
        taken = [seat for seat in seats[room.pk] if seat.status == Seat.Status.TAKEN]
        removed = [seat for seat in seats[room.pk] if seat.status == Seat.Status.REMOVED]
        listed = list(racers.values())
        if stage.phase != Phase.LOBBY:
            listed.sort(key=_progress if stage.phase == Phase.PLAYING else _standing, reverse=True)
        expiry = room.created_at + LIFETIME
        state = State(
            code=room.code,
            version=room.version,
            now=now,
            changes_at=min(stage.changes_at or expiry, expiry),
            stage=stage,
            rounds=rounds[room.pk],
            round_count=len(rounds[room.pk]) or room.round_count,
            shape=Shape.of(puzzle) if puzzle else None,
            is_locked=room.is_locked,
            racers=listed,
            present={seat.id: racers[seat.id] for seat in taken},
            removed={seat.id: seat.nickname for seat in removed},
            runner_id=min(taken, key=lambda seat: seat.is_away).id if taken else None,
        )
        states.append(state)
    return states


def _racers(stage: Stage, seats: Sequence[Any], boards: Boards) -> dict[int, Racer]:
    """Those who are in the room or in its result, by id."""
    seats = [seat for seat in seats if seat.in_result or seat.status == Seat.Status.TAKEN]
    totals = {
        seat.id: sum(seat.points.values())
        for seat in seats
        if (seat.is_playing if seat.in_result is None else seat.in_result)
    }
    rank_of = dict(zip(totals, ranks(list(totals.values())), strict=True))
    number = str(stage.round.number) if stage.round else ""

    racers = {}
    for seat in seats:
        status, marks = boards.get(seat.player_id, ("playing", ""))
        if not seat.is_playing:
            status = "watching"
        elif seat.is_away and status == Outcome.PLAYING:
            status = "away"
        if seat.id in totals:
            scores = seat.points.get(number, 0), totals[seat.id], rank_of[seat.id]
            racers[seat.id] = Racer(seat.id, seat.nickname, status, marks, *scores)
        else:
            racers[seat.id] = Racer(seat.id, seat.nickname, status, "", 0, 0, 0)
    return racers


def _boards(puzzle_ids: Sequence[int]) -> defaultdict[int, Boards]:
    """Each puzzle's boards, as marks only. The guessed letters are dropped here."""
    boards: defaultdict[int, Boards] = defaultdict(dict)
    games = Game.objects.filter(puzzle__in=puzzle_ids)
    for puzzle_id, player_id, outcome, turns in games.values_list(
        "puzzle", "player", "outcome", "turns"
    ):
        marks = " ".join(replies[0] for _guess, replies, *_text in turns)
        boards[puzzle_id][player_id] = outcome, marks
    return boards


def _standing(racer: Racer) -> tuple[int, ...]:
    """By points, and then by id, which leaving and coming back does not change."""
    return racer.rank > 0, racer.points, -racer.id


def _progress(racer: Racer) -> tuple[int, ...]:
    rows = racer.marks.split()
    nearest = max((2 * row.count(CORRECT) + row.count(PRESENT) for row in rows), default=-1)
    return racer.gained, racer.status == Outcome.PLAYING, nearest, *_standing(racer)
