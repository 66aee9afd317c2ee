"""A room as every screen may see it: names, colours and points, and never a letter."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F
from django.utils import timezone

from games.models import Game
from games.rooms import clock
from games.rooms.clock import Phase, Stage
from games.rooms.models import Room, Round, Seat
from games.rules.marks import CORRECT, PRESENT
from games.rules.points import ranks
from games.rules.referee import Outcome


class Racer(NamedTuple):
    """One seat. Events send these fields in this order, which static/js/room-players.js reads."""

    id: int
    name: str
    status: str
    """`watching`, `away`, or their round's outcome: `playing`, `won` or `lost`."""
    marks: str
    """The round's rows, such as "G-Y-- GGGGG"."""
    gained: int
    points: int
    rank: int
    """By points, from 1. It is 0 for someone who only watches."""


@dataclass(frozen=True)
class State:
    now: datetime
    stage: Stage
    round_count: int
    host_id: int | None
    racers: list[Racer]
    """The leaders first: during a round, those nearest to its word; afterwards, by points."""


Boards = dict[int, tuple[str, str]]
"""Each player's outcome and marks in one round."""


def read(room: Room) -> State:
    return read_all([room])[0]


def read_all(rooms: Sequence[Room]) -> list[State]:
    """Read the rooms' states in three queries, however many and large the rooms are."""
    now, ids = timezone.now(), [room.pk for room in rooms]
    rounds, seats = defaultdict(list), defaultdict(list)
    for each in Round.objects.filter(room__in=ids, match=F("room__match")):
        rounds[each.room_id].append(each)
    fields = "id", "room_id", "player_id", "nickname", "is_playing", "is_away", "points"
    for seat in Seat.objects.taken().filter(room__in=ids).values_list(*fields, named=True):
        seats[seat.room_id].append(seat)
    stages = [clock.stage_at(rounds[room.pk], now) for room in rooms]
    boards = _boards([stage.round.puzzle_id for stage in stages if stage.round])

    states = []
    for room, stage in zip(rooms, stages, strict=True):
        racers = _racers(
            stage, seats[room.pk], boards[stage.round.puzzle_id] if stage.round else {}
        )
        host = min(seats[room.pk], key=lambda seat: seat.is_away, default=None)
        round_count = len(rounds[room.pk]) or room.round_count
        states.append(State(now, stage, round_count, host.id if host else None, racers))
    return states


def _racers(stage: Stage, seats: Sequence[Any], boards: Boards) -> list[Racer]:
    totals = {seat.id: sum(seat.points.values()) for seat in seats if seat.is_playing}
    rank_of = dict(zip(totals, ranks(list(totals.values())), strict=True))
    number = str(stage.round.number) if stage.round else ""

    racers = []
    for seat in seats:
        status, marks = boards.get(seat.player_id, (Outcome.PLAYING.value, ""))
        if not seat.is_playing:
            racers.append(Racer(seat.id, seat.nickname, "watching", "", 0, 0, 0))
            continue
        if seat.is_away and status == Outcome.PLAYING:
            status = "away"
        scores = seat.points.get(number, 0), totals[seat.id], rank_of[seat.id]
        racers.append(Racer(seat.id, seat.nickname, status, marks, *scores))
    if stage.phase != Phase.LOBBY:
        racers.sort(key=_progress if stage.phase == Phase.PLAYING else _standing, reverse=True)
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
    return racer.rank > 0, racer.points


def _progress(racer: Racer) -> tuple[int, ...]:
    rows = racer.marks.split()
    nearest = max((2 * row.count(CORRECT) + row.count(PRESENT) for row in rows), default=-1)
    return racer.gained, racer.status == Outcome.PLAYING, nearest, *_standing(racer)
