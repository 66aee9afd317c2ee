"""Brings the dealt days in line after an edition's rules have changed."""

from datetime import date

from django.db import transaction

from games.models import Edition
from games.schedule.days import unopened
from games.schedule.dealer import Dealer, ScheduleError
from games.schedule.pins import pinnable


@transaction.atomic
def follow_rules(edition: Edition) -> list[date]:
    """Deal an edition's unopened days again after a change, keeping the pins that still fit.

    If nobody has played it yet, its open days change too, since its maker is correcting a mistake.
    Returns the dates that lost their pins.
    """
    dealer = Dealer(edition)
    edition = dealer.edition
    unstarted = edition.puzzles.filter(is_started=False)
    unstarted.filter(date__lt=edition.first_date).delete()
    days = unopened(edition) if edition.is_played() else unstarted
    unfit = []
    for puzzle in days.filter(is_pinned=True):
        try:
            answers = pinnable(edition, [answer.text for answer in puzzle.deal.answers])
        except ScheduleError:
            unfit.append(puzzle)
        else:
            days.filter(pk=puzzle.pk).update(**edition.puzzle_fields(answers))
    dealer.replace([*unfit, *days.filter(is_pinned=False)])
    return sorted(puzzle.date for puzzle in unfit if puzzle.date)
