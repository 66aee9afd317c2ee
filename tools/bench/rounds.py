"""Compares costs over many short rounds, so that a change of pace touches both sides alike."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tools.bench.browser import Browser
from tools.bench.report import Row
from tools.bench.site import Site

WARM_UP = 2
PAGE = "The page"
FIRST = "The first guess"
MIDDLE = "A mid-game guess"
FINISH = "The finishing guess"

Costs = dict[str, float]
"""One round's CPU seconds, by the name of the work."""


@dataclass(frozen=True)
class Ratio:
    costs: Sequence[float]
    bases: Sequence[float]

    def row(self, work: str, *, target: float | None = None, unit: str = "×") -> Row:
        """The median round decides. The sums are beside it, since a median hides a rare cost."""
        ratios = [cost / base for cost, base in zip(self.costs, self.bases, strict=True)]
        low, median, high = statistics.quantiles(ratios, method="inclusive")
        detail = (
            f"quartiles {low:.2f}–{high:.2f}, summed {sum(self.costs) / sum(self.bases):.2f}; "
            f"{statistics.median(self.costs) * 1000:.2f} ms "
            f"against {statistics.median(self.bases) * 1000:.2f}"
        )
        if target is None:
            return Row(work, f"{median:.2f} {unit}", detail=detail)
        return Row(work, f"{median:.2f} {unit}", f"≤ {target:g}", median <= target, detail)


def interleave(rounds: int, *sides: Callable[[], Costs]) -> list[dict[str, list[float]]]:
    """Each side's costs, round by round. The sides take it in turns to go first."""
    kept: list[dict[str, list[float]]] = [{} for _ in sides]
    for number in range(-WARM_UP, rounds):
        for side, costs in list(zip(sides, kept, strict=True))[:: 1 if number % 2 else -1]:
            for work, cost in side().items():
                if number >= 0:
                    costs.setdefault(work, []).append(cost)
    return kept


def game_in_steps(site: Site, browsers: Sequence[Browser]) -> Costs:
    """Take the browsers through a game of four guesses together, and give each step's cost."""
    return {
        PAGE: site.cost(Browser.open, browsers),
        FIRST: site.cost(Browser.guess, browsers),
        MIDDLE: site.cost(Browser.guess, [*browsers, *browsers]),
        FINISH: site.cost(Browser.win, browsers),
    }
