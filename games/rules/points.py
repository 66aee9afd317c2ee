"""A league's points and periods."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from games.rules.calendar import DAY

Who = TypeVar("Who")


class Period(NamedTuple):
    first: date
    last: date


def points(tries: int, turns: int) -> int:
    """Return the points for a win. A loss scores 0, like a missed day, so skipping never pays."""
    return 1 + tries - turns


def week_of(day: date) -> Period:
    monday = day - timedelta(day.weekday())
    return Period(monday, monday + timedelta(6))


def month_of(day: date) -> Period:
    following = (day.replace(day=28) + timedelta(4)).replace(day=1)
    return Period(day.replace(day=1), following - DAY)


def is_weekend(day: date) -> bool:
    return day.weekday() >= 5


def closed_periods(
    period_of: Callable[[date], Period], start: date, closed: date
) -> Iterator[Period]:
    """Yield the periods since `start` that end on or before `closed`, latest first."""
    period = period_of(closed)
    while period.last >= start:
        if period.last <= closed:
            yield period
        period = period_of(period.first - DAY)


def winners(members: Sequence[Who], totals: Sequence[int]) -> list[Who]:
    """Return the members with the best total, or nobody if that is 0."""
    best = max(totals, default=0)
    return [who for who, total in zip(members, totals, strict=True) if best and total == best]


def ranks(totals: Sequence[int]) -> list[int]:
    """Return each total's rank, from 1. Ties share the higher one."""
    first_at: dict[int, int] = {}
    for position, total in enumerate(sorted(totals, reverse=True), 1):
        first_at.setdefault(total, position)
    return [first_at[total] for total in totals]


places = ranks  # its released name


def group_streak(dates: Iterable[date], was_won: Callable[[date], bool], first_open: date) -> int:
    """Return the longest run of won dates that can still grow. `dates` come latest first.

    A date that is still open ends no run, but neither does it join two until someone wins it.
    """
    longest = run = 0
    for day in dates:
        if was_won(day):
            run += 1
            longest = max(longest, run)
        elif day >= first_open:
            run = 0
        else:
            break
    return longest
