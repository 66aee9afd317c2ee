"""Adds up a league's points into tables.

A date is closed once it is over in every time zone, and its points can then no longer change. A
background job "settles" closed dates: it stores their points in `League.ledger`, as a string for
each member with one hex digit a day. A page reads the ledger, and adds up only the remaining dates
from the games.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.leagues.models import League, Member
from games.models import Game, Puzzle
from games.rules import calendar
from games.rules.points import (
    Period,
    closed_periods,
    group_streak,
    is_weekend,
    points,
    ranks,
    winners,
)
from games.rules.referee import Outcome

GRACE = timedelta(minutes=5)  # for a game that finished on time and has yet to commit
_DIGITS, _POINTS = b"0123456789abcdef", bytes(range(16))
_TO_POINTS, _TO_DIGITS = bytes.maketrans(_DIGITS, _POINTS), bytes.maketrans(_POINTS, _DIGITS)


class Result(NamedTuple):
    """One game that counts, with the points that it earned."""

    member: Member
    date: date
    outcome: str
    turns: int
    points: int


class Place(NamedTuple):
    """One row of a table. `place` is the member's rank."""

    place: int
    member: Member
    points: int


class Record(NamedTuple):
    """A member's wins and average since they joined."""

    member: Member
    wins: int
    average: float | None
    """The average number of guesses in the games that they won."""


@dataclass(frozen=True)
class Standings:
    """Every member's points on every date, from which any period's table is added up."""

    start: date
    members: Sequence[Member]
    days: list[bytes]
    """For each member, their points on each date from `start`, one byte for each date."""
    skips_weekends: bool = False

    def totals(self, period: Period | None = None) -> list[int]:
        """Return each member's points in the period, in the order of `members`."""
        dates = self.slice_of(period)
        return [sum(days[dates]) for days in self.days]

    def table(self, period: Period | None = None) -> list[Place]:
        """Return a row for every member, best first. Tied members share a rank."""
        totals = self.totals(period)
        rows = map(Place, ranks(totals), self.members, totals)
        return sorted(rows, key=lambda row: row.place)

    def streak(self, day: date) -> int:
        """Count the consecutive dates, up to `day`, on which some member won."""

        def was_won(each: date) -> bool:
            offset = (each - self.start).days
            return any(days[offset] for days in self.days)

        now = timezone.now()
        count = (min(day, calendar.latest_open(now)) - self.start).days + 1
        dates = (self.start + timedelta(offset) for offset in reversed(range(count)))
        played = (each for each in dates if not (self.skips_weekends and is_weekend(each)))
        return group_streak(played, was_won, calendar.earliest_open(now))

    def slice_of(self, period: Period | None) -> slice:
        """Return the slice that picks a period's dates out of a member's `days`."""
        first, last = period or (self.start, date.max)
        return slice(max((first - self.start).days, 0), max((last - self.start).days + 1, 0))

    def past_winners(
        self, period_of: Callable[[date], Period]
    ) -> Iterator[tuple[Period, list[Member], int]]:
        """Yield each closed period with its best members and their points, latest first.

        This knows only the present members. `games.leagues.winners` stores who really won.
        """
        closed = calendar.earliest_open(timezone.now()) - calendar.DAY
        for period in closed_periods(period_of, self.start, closed):
            totals = self.totals(period)
            if best := winners(self.members, totals):
                yield period, best, max(totals)


def settle_all() -> None:
    """Bring the ledgers up to date, so that no page has more than a few days to add up."""
    behind = League.objects.exclude(ledger_until__gte=first_unsettled())
    for pk in list(behind.values_list("pk", flat=True)):
        for league in League.objects.filter(pk=pk):
            _settle(league)


def standings(league: League, members: Sequence[Member]) -> Standings:
    start, days = first_date(league), _daily_points(league, members)
    if league.skips_weekends:
        _clear_weekends(days.values(), start)
    return Standings(start, members, [bytes(line) for line in days.values()], league.skips_weekends)


def of(league: League) -> Standings:
    """Return the standings of all the league's members, longest-standing first."""
    # `league.members` would take twice as long, because it sets `league` on every member.
    return standings(league, list(Member.objects.filter(league=league).order_by("joined_at", "pk")))


def records(league: League, scores: Standings) -> list[Record]:
    """Each member's wins and average since they joined: most wins first, then fewest guesses."""
    # Only points are stored, and guesses = tries + 1 - points. Tries can differ from day to day.
    ceilings = [0] * max(map(len, scores.days), default=0)
    for day, tries in _puzzles(league, scores.start).values_list("date", "tries"):
        if (offset := (day - scores.start).days) < len(ceilings):
            ceilings[offset] = points(tries, 0)
    spans, first = [], 0  # of dates with the same tries, of which there is usually one
    for ceiling, same in groupby(ceilings):
        last = first + len(list(same))
        spans.append((slice(first, last), ceiling))
        first = last
    found = []
    for member, days in zip(scores.members, scores.days, strict=True):
        wins = _wins(days)
        guesses = sum(ceiling * _wins(days[span]) for span, ceiling in spans) - sum(days)
        found.append(Record(member, wins, guesses / wins if wins else None))
    return sorted(found, key=lambda record: (-record.wins, record.average or 0))


def counted_games(**membership: Any) -> QuerySet[Game]:
    """Select the games that count for the members who match the `membership` lookups.

    The caller must narrow them down to the puzzles of the league's edition.
    """
    return Game.objects.filter(
        Q(finished_at__gte=F("player__memberships__joined_at"))
        | Q(puzzle__date__gte=F("player__memberships__counts_from")),
        on_time=True,
        **{f"player__memberships__{lookup}": value for lookup, value in membership.items()},
    )


def _wins(days: bytes) -> int:
    return len(days) - days.count(0)


def _settle(league: League) -> None:
    """Store the points of the league's closed dates in its ledger."""
    start = first_date(league)
    # Taken before the games are read, so that none is left out of a date that closes meanwhile.
    until = max(first_unsettled(), start)
    ledger = {
        _key(member): line[: (until - start).days].translate(_TO_DIGITS).decode()
        for member, line in _daily_points(league, list(league.members.all())).items()
    }
    League.objects.filter(pk=league.pk).update(ledger=ledger, ledger_until=until)


def _daily_points(league: League, members: Sequence[Member]) -> dict[Member, bytearray]:
    """Each member's points on each date since the league's first."""
    start = first_date(league)
    size = (calendar.latest_open(timezone.now()) - start).days + 1
    days = {}
    for member in members:
        settled = league.ledger.get(_key(member), "").encode().translate(_TO_POINTS)
        days[member] = bytearray(settled.ljust(size, b"\0"))

    known = [member for member in members if _key(member) in league.ledger]
    gaps = [(known, league.ledger_until or start)] if known else []
    if unknown := [member for member in members if _key(member) not in league.ledger]:
        joined = calendar.earliest_open(min(member.joined_at for member in unknown))
        gaps.append((unknown, max(joined, start)))
    for group, since in gaps:
        lines = {member.player_id: days[member] for member in group}
        puzzles = {
            pk: (offset, tries)
            for pk, day, tries in _puzzles(league, since).values_list("pk", "date", "tries")
            if (offset := (day - start).days) < size
        }
        wins = counted_games(league=league).filter(puzzle__in=puzzles, outcome=Outcome.WON)
        if len(group) < len(members):
            wins = wins.filter(player__in=lines)
        # Only integers are read: with no ledger there may be 200,000 rows, and dates are slow.
        for player, puzzle, turns in wins.values_list("player", "puzzle", "turn_count"):
            if player in lines:
                offset, tries = puzzles[puzzle]
                lines[player][offset] = points(tries, turns)
    return days


def results(league: League, members: Sequence[Member], since: date) -> Iterator[Result]:
    """The members' games that count."""
    by_player = {member.player_id: member for member in members}
    games = counted_games(league=league).filter(
        player__in=by_player, puzzle__in=_puzzles(league, since)
    )
    rows: Any = games.values_list(
        "player", "puzzle__date", "puzzle__tries", "outcome", "turn_count"
    )
    for player, day, tries, outcome, turns in rows:
        earned = points(tries, turns) if outcome == Outcome.WON else 0
        yield Result(by_player[player], day, outcome, turns, earned)


def _puzzles(league: League, since: date) -> QuerySet[Any]:
    dates = since, calendar.latest_open(timezone.now())
    return Puzzle.objects.filter(edition=league.edition_id, date__range=dates)


def first_date(league: League) -> date:
    return calendar.earliest_open(league.created_at)


def first_unsettled() -> date:
    """Return the earliest date whose points may still change."""
    return calendar.earliest_open(timezone.now() - GRACE)


def _key(member: Member) -> str:
    """Return the member's key in the ledger. Raising `revision` discards their stored points."""
    return f"{member.pk}.{member.revision}"


def _clear_weekends(lines: Iterable[bytearray], start: date) -> None:
    offsets = [offset for offset in range(7) if is_weekend(start + timedelta(offset))]
    for line in lines:
        for offset in offsets:
            line[offset::7] = bytes(len(line[offset::7]))
