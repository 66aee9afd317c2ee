"""A player's figures, from their results."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime

from games.rules.calendar import DAY, earliest_open

LOST = 0
Result = tuple[date, int]
"""A daily game finished on time: its date, and the tries that won it or LOST."""


@dataclass(frozen=True)
class Figures:
    played: int = 0
    won: int = 0
    distribution: dict[int, int] = field(default_factory=dict)
    best_streak: int = 0
    last_date: date | None = None
    last_run: int = 0

    @property
    def win_rate(self) -> int:
        """A percentage that reads 100 only without a loss, and 0 only without a win."""
        if self.won in (0, self.played):
            return 100 if self.won else 0
        return min(max((200 * self.won + self.played) // (2 * self.played), 1), 99)

    def streak(self, now: datetime) -> int:
        """The last run, until the date after it has closed."""
        alive = self.last_date is not None and self.last_date + DAY >= earliest_open(now)
        return self.last_run if alive else 0


def tally(results: Iterable[Result]) -> Figures:
    scores = dict(results)
    distribution = Counter(scores.values())
    del distribution[LOST]
    run = best = previous = 0
    for day, score in sorted((day.toordinal(), score) for day, score in scores.items()):
        run = 0 if score == LOST else run + 1 if day == previous + 1 else 1
        best, previous = max(best, run), day
    return Figures(
        played=len(scores),
        won=distribution.total(),
        distribution=dict(sorted(distribution.items())),
        best_streak=best,
        last_date=max(scores, default=None),
        last_run=run,
    )
