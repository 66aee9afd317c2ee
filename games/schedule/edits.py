"""Brings the dealt days in line after an edition's rules have changed."""

from contextlib import suppress
from datetime import date
from itertools import chain

from django.db import transaction
from django.db.models import QuerySet

from games.models import Edition, Puzzle
from games.rules.state import Entry
from games.schedule.days import unopened
from games.schedule.dealer import Dealer, ScheduleError
from games.schedule.planned_words import PlannedWords
from games.schedule.plans import PlannedDay


@transaction.atomic
def follow_rules(edition: Edition) -> list[date]:
    """Deal an edition's unopened days again after a change, keeping the pins that still fit.

    If nobody has played it yet, its open days change too, since its maker is correcting a mistake.
    Returns the dates that lost their pins.
    """
    dealer = Dealer(edition)
    edition = dealer.edition
    unstarted = edition.puzzles.filter(is_started=False)
    # A planned day before the first date is out of sight, and returns if that date moves back.
    unstarted.filter(date__lt=edition.first_date, is_pinned=False).without_texts().delete()
    days, unfit = _following(edition), []
    for puzzle, answers in _refitted_pins(edition).items():
        if answers:
            days.filter(pk=puzzle.pk).update(**edition.puzzle_fields(answers))
        else:
            unfit.append(puzzle)
    dealer.replace([*unfit, *days.filter(is_pinned=False)])
    still_pinned = set(days.filter(is_pinned=True).values_list("date", flat=True))
    return sorted(day for puzzle in unfit if (day := puzzle.date) and day not in still_pinned)


def unfit_pins(edition: Edition) -> list[date]:
    """Return the dates whose pins `follow_rules` would replace. The new rules need not be saved."""
    pins = _refitted_pins(edition)
    return sorted(puzzle.date for puzzle, answers in pins.items() if puzzle.date and not answers)


def _following(edition: Edition) -> QuerySet[Puzzle]:
    days = unopened(edition) if edition.is_played() else edition.puzzles.filter(is_started=False)
    return days.filter(date__gte=edition.first_date)


def _refitted_pins(edition: Edition) -> dict[Puzzle, list[Entry]]:
    """Return each pin's answers under the edition's rules, or none if they do not fit."""
    pins = {day: PlannedDay.of(day).words for day in _following(edition).filter(is_pinned=True)}
    words = PlannedWords(edition, chain.from_iterable(pins.values()))
    refitted: dict[Puzzle, list[Entry]] = {puzzle: [] for puzzle in pins}
    for puzzle, texts in pins.items():
        with suppress(ScheduleError):
            refitted[puzzle] = words.answers(texts)
    return refitted
