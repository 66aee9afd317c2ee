"""What a guess costs: the guesses that a game can expect to take from there, itself included."""

import numpy as np
from numpy.typing import NDArray

from games.rules.marks import CORRECT
from games.solver.marks import Codes, code_of

GROWTH = 0.2
"""Fitted, so that a field of any size is given about the guesses that good play needs for it."""
DECIMALS = 9
"""Equal sums that were added in another order must still tie."""

Costs = NDArray[np.float64]


def to_finish(sizes: NDArray[np.intp]) -> Costs:
    """Return the guesses needed for a field of each size: exact up to 2, then an estimate."""
    needed: Costs = 2 - 1 / sizes + GROWTH * np.log(np.maximum(sizes / 2, 1))
    return needed


def least_cost(size: int) -> float:
    """Return the lowest possible cost: that of an answer which tells all the others apart."""
    return round(2 - 1 / size, DECIMALS)


def wasted_cost(size: int) -> float:
    """Return the cost of a guess that tells nothing."""
    return round(1 + float(to_finish(np.array([size]))[0]), DECIMALS)


def costs(codes: Codes, length: int) -> Costs:
    """Return the cost of each guess, from its row of marks against the field."""
    guesses, size = codes.shape
    ordered = np.sort(codes, axis=1).ravel()
    is_first = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:-1])
    is_first[::size] = True
    firsts = np.flatnonzero(is_first)
    sizes = np.arange(1, size + 1)
    for_group = np.append(0, sizes * to_finish(sizes)).take(np.diff(firsts))
    totals = np.add.reduceat(for_group, np.searchsorted(firsts, np.arange(guesses) * size))
    totals[np.flatnonzero(ordered == code_of(CORRECT * length)) // size] -= 1  # a win needs no more
    found: Costs = np.round(1 + totals / size, DECIMALS)
    return found
