"""Skill and luck, each from 0 to 99."""

import numpy as np

from games.rules.marks import CORRECT, is_solved
from games.solver.costs import wasted_cost
from games.solver.marks import code_of
from games.solver.position import Position

TOP = 99


def skill(position: Position, guess: str, best: str) -> int:
    """Score a guess from 0, if it tells nothing, to 99, if it is as good as the best."""
    if position.tries_left == 1:  # all that counts is the chance to win
        return TOP if code_of(CORRECT * len(guess)) in position.outcomes(guess) else 0
    cost, least = position.cost(guess), position.cost(best)
    if cost <= least:
        return TOP
    wasted = wasted_cost(len(position.sample))
    return min(max(round(TOP * (wasted - cost) / (wasted - least)), 0), TOP - 1)


def luck(position: Position, guess: str, marks: str) -> int:
    """Score a result by the share of answers that would have left more words. Ties count half."""
    codes, sizes = np.unique(position.outcomes(guess), return_counts=True)
    left = np.where(codes == code_of(CORRECT * len(guess)), 0, sizes)
    got = 0 if is_solved(marks) else int(sizes[codes == code_of(marks)][0])
    worse, same = int(sizes[left > got].sum()), int(sizes[left == got].sum())
    return round(TOP * (worse + same / 2) / len(position.field))
