"""Hints for pupils. A hint reveals one letter of the word, in its position."""

from collections.abc import Collection

from django.db import transaction

from accounts import limits
from games import stats
from games.models import Game, Puzzle
from games.rules.marks import CORRECT
from games.rules.state import marked_rows
from games.sets.models import Hint, Pupil


def next_position(game: Game, hinted: Collection[int]) -> int | None:
    """Return the position of the first unknown letter. The last unknown one is never given."""
    known = {*hinted, *range(len(game.puzzle.deal.given))}
    for _guess, marks in marked_rows(game.history, board=0):
        known |= {position for position, mark in enumerate(marks) if mark == CORRECT}
    unknown = [position for position in range(game.puzzle.length) if position not in known]
    return unknown[0] if len(unknown) > 1 and not game.is_over else None


def given_to(pupil: Pupil, puzzle: Puzzle) -> list[int]:
    """Return the positions of the letters that the pupil was given, oldest first."""
    return list(pupil.hints.filter(puzzle=puzzle).order_by("pk").values_list("position", flat=True))


@transaction.atomic
def give(pupil: Pupil, puzzle: Puzzle, *, after: int) -> int | None:
    """Give the pupil a hint, and return its position, or None if there can be no more.

    `after` is how many hints they already had, so a request that is sent twice gives the same hint.
    Raises LimitReached.
    """
    limits.GUESSES.spend(pupil.player_id)
    if not stats.lock(pupil.player_id):
        return None
    hinted = given_to(pupil, puzzle)
    if after < len(hinted):
        return hinted[after]
    position = next_position(Game.load(pupil.player_id, puzzle), hinted)
    # From here on the word is begun, so no edit changes it.
    if position is None or not Puzzle.objects.filter(pk=puzzle.pk).update(is_started=True):
        return None
    Hint.objects.create(pupil=pupil, puzzle=puzzle, position=position)
    return position
