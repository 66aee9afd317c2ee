"""A league's points and periods."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from games.rules.calendar import DAY

Who = TypeVar("Who")


class Period(NamedTuple):
    first: date
    last: date


def points(tries: int, turns: int) -> int:
    """For a win. A loss earns what a missed day does, nothing, so skipping never pays."""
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
    """Latest first, the periods since `start` whose last date is `closed` or earlier."""
    period = period_of(closed)
    while period.last >= start:
        if period.last <= closed:
            yield period
        period = period_of(period.first - DAY)


def winners(members: Sequence[Who], totals: Sequence[int]) -> list[Who]:
    """Ties share. Nobody wins with no points."""
    best = max(totals, default=0)
    return [who for who, total in zip(members, totals, strict=True) if best and total == best]
