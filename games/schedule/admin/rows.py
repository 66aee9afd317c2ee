"""The schedule's rows: what the editor may see of each day, and what to look at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Edition, Puzzle
from games.models.puzzles import PLANNED_TEXTS
from games.rules import calendar
from games.rules.modes import MODES
from games.schedule.planned_words import DayWarning
from games.schedule.plans import PlannedDay, check_plan
from games.stats import crowd
from games.stats.scoreboard import Scoreboard, scoreboard

UNUSED_TEXTS = DayWarning(
    "Clue, note or link not shown",
    "Players won’t see this day’s clue, note or link until you set its word by hand.",
)


@dataclass(frozen=True)
class Row:
    """One day. Nothing in it gives the word away unless it `is_revealed`."""

    date: date
    fingerprint: str
    is_open: bool
    is_past: bool
    has_word: bool = False
    is_pinned: bool = False
    is_started: bool = False
    has_texts: bool = False
    is_revealed: bool = False
    words: str = ""
    clue: str = ""
    note: str = ""
    link: str = ""
    list_clue: str = ""
    """The clue that the word has in its list, which players see if the day has none."""
    warnings: Sequence[DayWarning] = ()
    results: Scoreboard | None = None

    @property
    def is_gap(self) -> bool:
        """Whether the day could still be planned, and is not."""
        return not (self.is_pinned or self.is_started or self.is_past)

    @property
    def hides_plan(self) -> bool:
        return (self.is_pinned or self.has_texts) and not self.is_revealed

    @property
    def can_change(self) -> bool:
        """A played day takes only a correction to the note or link of a word set by hand."""
        return not self.is_started or (self.is_pinned and self.is_revealed)


def rows(edition: Edition, first: date, last: date, reveals: Callable[[date], bool]) -> list[Row]:
    """Return a row for each date from `first` to `last`, in a fixed number of queries."""
    puzzles = {each.date: each for each in edition.puzzles.filter(date__range=(first, last))}
    results = crowd.results(puzzle.pk for puzzle in puzzles.values())
    plan = [PlannedDay.of(puzzle) for puzzle in puzzles.values() if puzzle.is_pinned]
    warnings = {day.planned.date: day.warnings for day in check_plan(edition, plan)}
    now, found = timezone.now(), []
    for offset in range((last - first).days + 1):
        day = first + calendar.DAY * offset
        puzzle = puzzles.get(day)
        is_open, is_past = calendar.is_open(day, now), day < calendar.earliest_open(now)
        row = Row(day, fingerprint(edition, day, puzzle), is_open, is_past)
        if puzzle:
            figures = results.get(puzzle.pk)
            row = replace(
                _with_puzzle(row, puzzle, is_revealed=reveals(day)),
                results=scoreboard(figures, puzzle.tries) if figures else None,
                warnings=_warnings(puzzle, warnings.get(day, []), is_revealed=reveals(day)),
            )
        found.append(row)
    return found


def fingerprint(edition: Edition, day: date, puzzle: Puzzle | None) -> str:
    """Identify what is planned for a day. The hash is keyed, so that it gives no word away."""
    keys = [answer.key for answer in puzzle.deal.answers] if puzzle and puzzle.is_pinned else []
    planned = edition.pk, day, keys, [getattr(puzzle, name, "") for name in PLANNED_TEXTS]
    return salted_hmac(__name__, repr(planned), algorithm="sha256").hexdigest()[:16]


def _with_puzzle(row: Row, puzzle: Puzzle, *, is_revealed: bool) -> Row:
    row = replace(
        row,
        has_word=True,
        is_pinned=puzzle.is_pinned,
        is_started=puzzle.is_started,
        has_texts=puzzle.has_texts,
    )
    if not is_revealed:
        return row
    return replace(
        row,
        is_revealed=True,
        words=", ".join(answer.text for answer in puzzle.deal.answers),
        clue=puzzle.clue,
        note=puzzle.note,
        link=puzzle.link,
        list_clue=" · ".join(MODES[puzzle.mode].clues(puzzle.deal)),
    )


def _warnings(puzzle: Puzzle, found: list[DayWarning], *, is_revealed: bool) -> list[DayWarning]:
    if puzzle.has_texts and not (puzzle.is_pinned or puzzle.is_started):
        return [UNUSED_TEXTS]
    if is_revealed:
        return found
    return [DayWarning(label, label) for label in dict.fromkeys(each.label for each in found)]
