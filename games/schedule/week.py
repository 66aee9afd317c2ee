"""The coming days of each edition, for the admin's front page. It never reads an answer."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from games.models import Edition, Puzzle
from games.rules.calendar import DAY

DAYS = 7
PLANNED_FROM = 4
"""An edition is planned if this many of its days, from a week ago on, are set by hand.

So a single word chosen for a holiday does not turn the days around it into gaps.
"""


class State(StrEnum):
    PLANNED = "planned"
    RANDOM = "random"
    GAP = "gap"
    """A day of a planned edition that will get a random word, or any day that can get no word."""
    EARLY = "early"
    """Before the edition's first date."""


@dataclass(frozen=True)
class Week:
    edition: Edition
    days: dict[date, State]
    is_planned: bool

    @property
    def gaps(self) -> list[date]:
        return [day for day, state in self.days.items() if state == State.GAP]


def weeks(editions: Sequence[Edition], today: date, unplayable: Collection[Edition]) -> list[Week]:
    """Return each edition's week from today, in one query."""
    dates = [today + DAY * offset for offset in range(DAYS)]
    pinned: dict[int, set[date | None]] = defaultdict(set)
    started: dict[int, set[date | None]] = defaultdict(set)
    puzzles = Puzzle.objects.filter(edition__in=editions, date__gte=today - DAY * DAYS)
    for pk, day, is_pinned, is_started in puzzles.values_list(
        "edition", "date", "is_pinned", "is_started"
    ):
        if is_pinned:
            pinned[pk].add(day)
        elif is_started:
            started[pk].add(day)

    def week(edition: Edition) -> Week:
        is_planned = len(pinned[edition.pk]) >= PLANNED_FROM
        needs_a_plan = is_planned or edition in unplayable

        def state(day: date) -> State:
            if day < edition.first_date:
                return State.EARLY
            if day in pinned[edition.pk]:
                return State.PLANNED
            # It is too late to plan a day that someone has guessed on.
            return State.GAP if needs_a_plan and day not in started[edition.pk] else State.RANDOM

        return Week(edition, {day: state(day) for day in dates}, is_planned)

    return [week(edition) for edition in editions]
