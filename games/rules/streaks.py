"""A player's figures, from their results."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime

from games.rules.calendar import DAY, earliest_open
from games.rules.totals import Totals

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


def tally(results: Iterable[Result], imported: Totals | None = None) -> Figures:
    scores = {day.toordinal(): score for day, score in results}
    distribution = Counter(scores.values())
    del distribution[LOST]
    played, won, best = len(scores), distribution.total(), 0
    if imported:
        in_both = [scores[day] for day in _streak_days(imported) if scores.get(day, LOST) != LOST]
        played, won = played + imported.played - len(in_both), won + imported.won - len(in_both)
        # Such a win keeps its own bar only while the imported bars lack one.
        lacking = imported.won - sum(imported.distribution.values())
        distribution -= Counter(in_both[lacking:])
        best = imported.best_streak
        distribution += Counter(imported.distribution)
        scores = _with_streak(scores, imported)

    run = previous = 0
    for day in sorted(scores):
        run = 0 if scores[day] == LOST else run + 1 if day == previous + 1 else 1
        if run > best:
            best = run
        previous = day
    last_date = date.fromordinal(previous) if scores else None
    return Figures(played, won, dict(sorted(distribution.items())), best, last_date, run)


def _streak_days(imported: Totals) -> range:
    last = imported.last_date.toordinal()
    return range(last - imported.streak + 1, last + 1)


def _with_streak(scores: dict[int, int], imported: Totals) -> dict[int, int]:
    """An imported streak is a win on each of its dates. Only on the last can a loss here end it."""
    last = imported.last_date.toordinal()
    wins = dict.fromkeys(_streak_days(imported), 1)
    return scores | wins | ({last: scores[last]} if last in scores else {})
