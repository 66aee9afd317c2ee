"""Lays out the review's chart of the answers left after each guess, on a logarithmic scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import log
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 26, 300, 24, 132
"""The chart's edges, within the SVG view box in `review/page.html`."""


class Point(NamedTuple):
    x: int
    y: int
    left: int


class Column(NamedTuple):
    """The answers left after this many guesses, in each game that lasted so long."""

    guesses: int
    x: int
    own: int | None
    solvers: int | None


@dataclass(frozen=True)
class Chart:
    own: list[Point]
    solvers: list[Point]
    columns: list[Column]


def chart(own: Sequence[int], solvers: Sequence[int]) -> Chart:
    """Plot the player's and the solver's answers left: at the start, and after each guess."""
    steps, height = max(len(own), len(solvers)) - 1, log(max(own[0], 2))

    def x(guesses: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * guesses / steps)

    def line(counts: Sequence[int]) -> list[Point]:
        return [
            Point(x(guesses), round(BOTTOM - (BOTTOM - TOP) * log(left) / height), left)
            for guesses, left in enumerate(counts)
        ]

    columns = [Column(n, x(n), *both) for n, both in enumerate(zip_longest(own, solvers))]
    return Chart(line(own), line(solvers), columns)
