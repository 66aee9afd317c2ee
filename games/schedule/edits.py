"""Brings the dealt days in line after an edition's rules have changed."""

from datetime import date
from itertools import chain

from django.db import transaction

from games.models import Edition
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
    days = unopened(edition) if edition.is_played() else unstarted
    days = days.filter(date__gte=edition.first_date)
    pins = {puzzle: PlannedDay.of(puzzle).words for puzzle in days.filter(is_pinned=True)}
    words, unfit = PlannedWords(edition, chain.from_iterable(pins.values())), []
    for puzzle, texts in pins.items():
        try:
            answers = words.answers(texts)
        except ScheduleError:
            unfit.append(puzzle)
        else:
            days.filter(pk=puzzle.pk).update(**edition.puzzle_fields(answers))
    dealer.replace([*unfit, *days.filter(is_pinned=False)])
    still_pinned = set(days.filter(is_pinned=True).values_list("date", flat=True))
    return sorted(day for puzzle in unfit if (day := puzzle.date) and day not in still_pinned)
