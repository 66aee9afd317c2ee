"""The solver's judgement of a finished game, guess by guess and overall."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from games import cache
from games.models import Game, Puzzle, WordList
from games.review.solvers import solver_for, versions_of
from games.solver.analysis import Judgement


class Overall(NamedTuple):
    skill: int
    luck: int


def list_of(puzzle: Puzzle) -> WordList:
    """Read the puzzle's list afresh, since its version says whether a cached solver is current."""
    return WordList.objects.select_related("also_accepts").get(pk=puzzle.word_list_id)


def _key(word_list: WordList, game: Game) -> tuple[object, ...]:
    guesses = tuple(turn.guess for turn in game.history)
    return game.puzzle_id, guesses, game.hard_mode, versions_of(word_list)


@cache.cached(size=512, seconds=cache.DAY_SECONDS, key=_key)
def judge(word_list: WordList, game: Game) -> list[Judgement]:
    """Judge each guess of a game that has a review. Cached, since the result panel asks too."""
    deal, guesses = game.puzzle.deal, [turn.guess for turn in game.history]
    solver = solver_for(word_list, deal.length, deal.given)
    return solver.judge(deal.answers[0].key, guesses, deal.tries, hard=game.hard_mode)


def overall(judgements: Sequence[Judgement]) -> Overall:
    return Overall(
        skill=round(mean(each.skill for each in judgements)),
        luck=round(mean(each.luck for each in judgements)),
    )
