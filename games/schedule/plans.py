"""Checks and stores an editor's plan: each day's words, clue, note and link.

The month's page, a file and `pin` all come here. The queries do not grow with the number of days.
"""

import copy
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.db import transaction
from django.db.models import CharField, Q
from django.utils import timezone
from django.utils.formats import date_format

from games.models import Edition, Puzzle
from games.models.puzzles import PLANNED_TEXTS
from games.rules import calendar
from games.rules.draw import RECENT_DAYS
from games.rules.modes import MODES
from games.schedule import redealing
from games.schedule.days import answer_keys, unopened
from games.schedule.dealer import ScheduleError, unplayable_reason
from games.schedule.planned_words import DayWarning, PlannedWords
from games.schedule.pools import read_pools

FURTHEST = timedelta(days=3660)


@dataclass(frozen=True)
class PlannedDay:
    """What an editor wants on a day. A clue, note or link of None stays as it is; "" clears it."""

    date: date
    words: Sequence[str]
    clue: str | None = None
    note: str | None = None
    link: str | None = None

    @classmethod
    def of(cls, puzzle: Puzzle) -> "PlannedDay":
        """Return the plan that leaves this day, set by hand, as it is."""
        assert puzzle.date
        words = [answer.text for answer in puzzle.deal.answers]
        return cls(puzzle.date, words, puzzle.clue, puzzle.note, puzzle.link)


@dataclass
class CheckedDay:
    """A planned day, and what storing it would do."""

    planned: PlannedDay
    before: Puzzle | None
    """The day as it was stored, if it was."""
    after: Puzzle | None = None
    """The day as it will be, or None if its date or words are refused."""
    errors: list[str] = field(default_factory=list)
    warnings: list[DayWarning] = field(default_factory=list)

    @property
    def is_changed(self) -> bool:
        if self.errors or not self.after:
            return False
        compared = ["answers", "is_pinned", *PLANNED_TEXTS]
        return any(
            getattr(self.before, name, None) != getattr(self.after, name) for name in compared
        )


class PlanError(ScheduleError):
    """A plan has errors, so none of it was stored. `days` has every day, with its errors."""

    def __init__(self, days: list[CheckedDay]) -> None:
        super().__init__(next(error for day in days for error in day.errors))
        self.days = days


def check_plan(
    edition: Edition, plan: Sequence[PlannedDay], *, corrects_notes: bool = False
) -> list[CheckedDay]:
    """Return what each of the days would become, in the order given, and store nothing.

    A day that someone has guessed on may be in the plan only as it is. With `corrects_notes`, its
    note and link may change, if its word was set by hand.
    """
    stored = {puzzle.date: puzzle for puzzle in edition.puzzles.filter(_within(plan))}
    words = PlannedWords(edition, (word for planned in plan for word in planned.words))
    counts = Counter(planned.date for planned in plan)
    days = [CheckedDay(planned, stored.get(planned.date)) for planned in plan]
    for day in days:
        try:
            _check_date(edition, day.planned.date, counts[day.planned.date])
            day.after = _with_words(edition, day, words)
        except ScheduleError as error:
            day.errors.append(str(error))
            continue
        _set_texts(day, day.after)
        if day.after.is_started:
            may_correct = corrects_notes and day.after.is_pinned
            _refuse_changes(edition, day, ["clue"] if may_correct else PLANNED_TEXTS)
        else:
            day.warnings += words.warnings(day.after.deal.answers) + _text_warnings(day, day.after)
    _warn_of_repeats(edition, days)
    return days


@transaction.atomic
def store_plan(
    edition: Edition, plan: Sequence[PlannedDay], *, corrects_notes: bool = False
) -> list[CheckedDay]:
    """Like `check_plan`, but store the days: all of them or, raising PlanError, none."""
    edition = Edition.objects.select_for_update(no_key=True).get(pk=edition.pk)
    # A first guess at the same moment either waits for this lock, or has already started its day.
    locked = edition.puzzles.daily().filter(Q(is_started=False) | _within(plan))
    list(locked.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    days = check_plan(edition, plan, corrects_notes=corrects_notes)
    if any(day.errors for day in days):
        raise PlanError(days)
    changed = [day.after for day in days if day.after and day.is_changed]
    redealing.store([puzzle for puzzle in changed if puzzle.pk])
    redealing.insert([puzzle for puzzle in changed if not puzzle.pk])
    _take_from_random_days(edition, {key for puzzle in changed for key in answer_keys(puzzle)})
    return days


def summary(days: Sequence[CheckedDay]) -> str:
    """Say how many days a plan has, when they are, and how many change. It names no word."""
    dates = [day.planned.date for day in days]
    span = f"{len(days)} days from {min(dates)} to {max(dates)}" if days[1:] else str(dates[0])
    changed = sum(day.is_changed for day in days)
    return f"{span} ({changed} changed, {len(days) - changed} unchanged)"


def _within(plan: Sequence[PlannedDay]) -> Q:
    dates = [planned.date for planned in plan]
    return Q(date__range=(min(dates), max(dates))) if dates else Q(pk=None)


def _check_date(edition: Edition, day: date, count: int) -> None:
    if day < edition.first_date:
        raise ScheduleError(f"{edition} begins on {edition.first_date}, after {day}.")
    if day > timezone.localdate() + FURTHEST:
        raise ScheduleError(f"{day} is more than ten years ahead.")
    if count > 1:
        raise ScheduleError(f"{day} is in the plan more than once.")


def _with_words(edition: Edition, day: CheckedDay, words: PlannedWords) -> Puzzle:
    """Return the day with its planned words. One that has them already keeps its rules too."""
    before, typed = day.before, day.planned.words
    puzzle = copy.copy(before) if before else Puzzle(edition=edition, date=day.planned.date)
    if before and before.is_pinned and list(typed) == PlannedDay.of(before).words:
        return puzzle
    if before and before.is_started:
        if list(map(words.key, typed)) != [answer.key for answer in before.deal.answers]:
            raise _already_played(edition, day, "word")
        return puzzle
    puzzle.set_answers(edition, words.answers(typed))
    puzzle.is_pinned, puzzle.pool_size = True, 0
    return puzzle


def _set_texts(day: CheckedDay, puzzle: Puzzle) -> None:
    for name in PLANNED_TEXTS:
        if (typed := getattr(day.planned, name)) is None:
            continue
        text, column = " ".join(typed.split()), Puzzle._meta.get_field(name)
        assert isinstance(column, CharField)
        if column.max_length and len(text) > column.max_length:
            limit = f"The most is {column.max_length}."
            day.errors.append(f"The {name} has {len(text)} characters. {limit}")
            continue
        try:
            ProhibitNullCharactersValidator()(text)
            setattr(puzzle, name, column.clean(text, puzzle))
        except ValidationError as error:
            day.errors += error.messages


def _refuse_changes(edition: Edition, day: CheckedDay, names: Sequence[str]) -> None:
    for name in names:
        if getattr(day.before, name) != getattr(day.after, name):
            day.errors.append(str(_already_played(edition, day, name)))


def _already_played(edition: Edition, day: CheckedDay, part: str) -> ScheduleError:
    played = f"Someone has already played {edition} for {day.planned.date}"
    return ScheduleError(f"{played}, so its {part} can’t be changed.")


def _text_warnings(day: CheckedDay, after: Puzzle) -> list[DayWarning]:
    warnings = []
    if after.clue and not after.show_clue:
        message = "Players won’t see the clue, because “Show the clue” is off for this edition."
        warnings.append(DayWarning("Clue not shown", message))
    words = "|".join(re.escape(answer.text) for answer in after.deal.answers)
    if re.search(rf"\b({words})\b", after.clue, re.IGNORECASE):
        warnings.append(DayWarning("Word in the clue", "The clue gives the word away."))
    if day.before and answer_keys(day.before) != answer_keys(after):
        for name in PLANNED_TEXTS:
            if getattr(after, name) and getattr(day.planned, name) is None:
                message = f"The day keeps the {name} that was written for its earlier word."
                warnings.append(DayWarning(f"Earlier {name}", message))
    return warnings


def _warn_of_repeats(edition: Edition, days: Sequence[CheckedDay]) -> None:
    """Warn of a word that the plan has twice, or that a nearby day has and will keep."""
    if MODES[edition.mode].hand_sizes(edition.boards)[-1] > edition.boards:
        return  # the adversary has many candidates, and it does not matter if those repeat
    planned = {day.planned.date: answer_keys(day.after) for day in days if day.after}
    is_kept = Q(is_pinned=True) | Q(date__lte=calendar.latest_open(timezone.now()))
    kept = edition.puzzles.daily().filter(is_kept).values_list("date", "answers")
    history = {when: {answer[0] for answer in answers} for when, answers in kept if when}
    dates = defaultdict(list)
    for when, keys in (history | planned).items():
        for key in keys:
            dates[key].append(when)
    for day in days:
        if not day.after or day.after.is_started:
            continue
        own = day.planned.date
        for key, text, *_ in day.after.deal.answers:
            distances = {when: abs((when - own).days) for when in dates[key] if when != own}
            near = [
                when for when, gap in distances.items() if gap <= RECENT_DAYS or when in planned
            ]
            if near:
                nearest = min(near, key=distances.__getitem__)
                # The editor may not have played an open day yet, so that one is not named.
                is_open = calendar.is_open(nearest, timezone.now())
                other = "a nearby day" if is_open else date_format(nearest)
                day.warnings.append(DayWarning("Repeat", f"“{text}” is also the word on {other}."))


def _take_from_random_days(edition: Edition, keys: set[str]) -> None:
    """Deal again each coming day that chance gave one of these keys, or it would come up twice."""
    chance = unopened(edition).filter(is_pinned=False)
    puzzles = {each.date: each for each in chance if each.date and keys & answer_keys(each)}
    if not puzzles:
        return
    pools = read_pools([edition])
    if unplayable_reason(edition, pools[edition].sizes):
        return
    history = redealing.read_histories([edition])[edition.pk]
    drawn = redealing.draw_days(edition, pools[edition], puzzles, history)
    redealing.give_hands({puzzles[day]: hand for day, hand in drawn.items()}, pools)
    redealing.store(puzzles.values())
