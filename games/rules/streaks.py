"""A player's figures, from their results: wins, streaks and freezes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from games.rules.calendar import DAY, earliest_open
from games.rules.totals import Totals

LOST = 0
WINS_PER_FREEZE = 7
MAX_FREEZES = 2
Result = tuple[date, int]
"""A daily game finished on time: its date, and the tries that won it or LOST."""


@dataclass(frozen=True)
class Figures:
    """A player's totals and streaks in one edition.

    The "last run" is the streak as it stood on `last_date`, the date of their latest result.
    """

    played: int = 0
    won: int = 0
    distribution: dict[int, int] = field(default_factory=dict)
    best_streak: int = 0
    last_date: date | None = None
    last_run: int = 0
    freezes: int = 0
    """The freezes held on `last_date`, before any are spent on the dates missed since."""
    frozen: tuple[date, ...] = ()
    """The dates before `last_date` that a freeze covered."""
    can_freeze: bool = False
    """Whether the last run goes on, and freezes apply to the dates after it."""
    run_wins: int = 0
    """The wins of the last run that were played here, and not imported."""
    earlier_best: int = 0
    """The best streak before the last run."""
    previous_date: date | None = None
    """The date of the result before the last."""
    ended_run: int = 0
    """The streak that the last result, or the dates missed just before it, ended."""
    earned_freeze: bool = False
    """Whether the last result earned a freeze."""

    @property
    def win_rate(self) -> int:
        """A percentage that reads 100 only without a loss, and 0 only without a win."""
        if self.won in (0, self.played):
            return 100 if self.won else 0
        return min(max((200 * self.won + self.played) // (2 * self.played), 1), 99)

    def streak(self, now: datetime) -> int:
        """Return the current streak: the last run, or 0 if freezes cannot cover the gap since."""
        return self.last_run if self._missed(now) == self._spent(now) else 0

    def freezes_held(self, now: datetime) -> int:
        return self.freezes - self._spent(now)

    def frozen_dates(self, now: datetime) -> tuple[date, ...]:
        if self.last_date is None:
            return ()
        since = (self.last_date + DAY * (offset + 1) for offset in range(self._spent(now)))
        return (*self.frozen, *since)

    def wins_to_next_freeze(self, now: datetime) -> int:
        return WINS_PER_FREEZE - (self.run_wins % WINS_PER_FREEZE if self.streak(now) else 0)

    def _missed(self, now: datetime) -> int:
        """How many dates have closed since the last result."""
        return max((earliest_open(now) - self.last_date).days - 1, 0) if self.last_date else 0

    def _spent(self, now: datetime) -> int:
        return min(self._missed(now), self.freezes) if self.can_freeze else 0


def tally(
    results: Iterable[Result], imported: Totals | None = None, freezes_from: date | None = None
) -> Figures:
    """Work out a player's figures from their results and any imported totals.

    No freeze covers a date before `freezes_from`, though earlier wins do earn freezes.
    """
    scores = {day.toordinal(): score for day, score in results}
    own_wins = {day for day, score in scores.items() if score != LOST}
    distribution = Counter(scores.values())
    del distribution[LOST]
    played, won, best = len(scores), distribution.total(), 0
    if imported:
        in_both = [scores[day] for day in _streak_days(imported) if scores.get(day, LOST) != LOST]
        played, won = played + imported.played - len(in_both), won + imported.won - len(in_both)
        # A win in both counts once in the bars: ours stays only if theirs leave some wins out.
        lacking = imported.won - sum(imported.distribution.values())
        distribution -= Counter(in_both[lacking:])
        best = imported.best_streak
        distribution += Counter(imported.distribution)
        scores = _with_streak(scores, imported)

    streaks = _streaks(scores, own_wins, best, (freezes_from or date.min).toordinal())
    bars = dict(sorted(distribution.items()))
    return replace(streaks, played=played, won=won, distribution=bars)


def _streaks(scores: dict[int, int], own_wins: set[int], best: int, freezes_from: int) -> Figures:
    """Work out the streaks and freezes. Dates are ordinals, for speed on every last guess.

    A date between two results spends its freeze even while it is open. Should it then be played on
    time, the next walk finds no gap, and the freeze is back.
    """
    frozen: list[int] = []
    run = run_wins = freezes = ended = previous = last = 0
    earned = False
    for day in sorted(scores):
        previous, last = last, day
        missed = day - previous - 1
        if missed and run and previous + 1 >= freezes_from:
            spent = min(missed, freezes)
            frozen += range(previous + 1, previous + 1 + spent)
            freezes, missed = freezes - spent, missed - spent
        ended, earned = 0, False
        if missed or scores[day] == LOST:
            best, ended, run, run_wins = max(best, run), run, 0, 0
        if scores[day] != LOST:
            run += 1
        if day in own_wins:
            run_wins += 1
            earned = run_wins % WINS_PER_FREEZE == 0 and freezes < MAX_FREEZES
            freezes += earned
    return Figures(
        best_streak=max(best, run),
        last_date=date.fromordinal(last) if last else None,
        last_run=run,
        freezes=freezes,
        frozen=tuple(map(date.fromordinal, frozen)),
        can_freeze=run > 0 and last + 1 >= freezes_from,
        run_wins=run_wins,
        earlier_best=best,
        previous_date=date.fromordinal(previous) if previous else None,
        ended_run=ended,
        earned_freeze=earned,
    )


def _streak_days(imported: Totals) -> range:
    last = imported.last_date.toordinal()
    return range(last - imported.streak + 1, last + 1)


def _with_streak(scores: dict[int, int], imported: Totals) -> dict[int, int]:
    """Add an imported streak as a win on each date. On its last date, a result here prevails."""
    last = imported.last_date.toordinal()
    wins = dict.fromkeys(_streak_days(imported), 1)
    return scores | wins | ({last: scores[last]} if last in scores else {})
