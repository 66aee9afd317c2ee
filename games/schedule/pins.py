"""Pinning: a plan of one day, whose words the edition must accept as guesses."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction

from games.models import Edition, Puzzle
from games.schedule.dealer import ScheduleError
from games.schedule.planned_words import DayWarning
from games.schedule.plans import PlannedDay, store_plan
from games.words.lexicon import current_lexicon


def pin(edition: Edition, day: date, words: Sequence[str]) -> Puzzle:
    """Make these words the day's answers, in board order. It keeps its clue, note and link."""
    return pin_and_warn(edition, day, words)[0]


@transaction.atomic
def pin_and_warn(
    edition: Edition, day: date, words: Sequence[str]
) -> tuple[Puzzle, list[DayWarning]]:
    [checked] = store_plan(edition, [PlannedDay(day, words)])
    puzzle = Puzzle.objects.select_related("edition").get(edition=edition, date=day)
    if checked.is_changed and not puzzle.has_phrase:  # a phrase's board takes any letters
        for key, text, *_ in puzzle.deal.answers:
            if not current_lexicon(puzzle.word_list_id, len(key)).look_up(key):
                raise ScheduleError(f"“{text}” is not a word that {edition} accepts as a guess.")
    return puzzle, checked.warnings
