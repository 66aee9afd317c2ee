"""How a player has been playing an edition: the trend of their average, and their openers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from games.models import Edition, Game
from games.rules.referee import Outcome
from games.rules.state import Turn

WINDOW = 10
"""The wins that each point of the trend averages."""
MOST_POINTS = 60
MOST_OPENERS = 5
LEFT, RIGHT, TOP, BOTTOM = 24, 312, 10, 100
"""The chart's edges, in the units of its SVG."""


class Point(NamedTuple):
    x: int
    y: int


class Level(NamedTuple):
    tries: int
    y: int


@dataclass(frozen=True)
class Trend:
    overall: float
    latest: float | None
    """The average of the last ten wins, once there are more than ten."""
    earlier: float | None
    """The average of the ten wins before those, once there are twenty."""
    points: list[Point]
    levels: list[Level]


class Opener(NamedTuple):
    """A first guess that the player has used."""

    word: str
    played: int
    average: float | None
    """The average tries of the games that it opened and that were won."""


@dataclass(frozen=True)
class Habits:
    trend: Trend | None
    openers: list[Opener]


def of(player_id: int | None, edition: Edition) -> Habits:
    """Return the player's habits, from the daily games that they finished on time."""
    games = Game.objects.finished().filter(player=player_id, puzzle__edition=edition, on_time=True)
    rows = games.order_by("puzzle__date").values_list("turns__0", "outcome", "turn_count")
    played = [
        (Turn.restored(first).text, tries if outcome == Outcome.WON else None)
        for first, outcome, tries in rows
        if first
    ]
    return Habits(trend([tries for _, tries in played if tries]), openers(played))


def trend(wins: Sequence[int]) -> Trend | None:
    """Plot the moving average of `wins`, which are tries, oldest first. It needs two."""
    if len(wins) < 2:
        return None
    ends = range(1, len(wins) + 1)[-MOST_POINTS:]
    averages = [fmean(wins[max(end - WINDOW, 0) : end]) for end in ends]
    low, high = int(min(averages)), int(max(averages)) + 1

    def height(tries: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (tries - low) / (high - low))

    step = (RIGHT - LEFT) / (len(averages) - 1)
    return Trend(
        overall=fmean(wins),
        latest=averages[-1] if len(wins) > WINDOW else None,
        earlier=averages[-1 - WINDOW] if len(wins) >= 2 * WINDOW else None,
        points=[Point(round(LEFT + step * n), height(each)) for n, each in enumerate(averages)],
        levels=[
            Level(tries, height(tries)) for tries in range(low, high + 1, 1 + (high - low) // 6)
        ],
    )


def openers(played: Sequence[tuple[str, int | None]]) -> list[Opener]:
    """Return the commonest first guesses, the latest first among equals.

    `played` has each game's first guess and its tries, which are None for a loss.
    """
    results: dict[str, list[int | None]] = defaultdict(list)
    for word, tries in reversed(played):
        results[word].append(tries)
    favourites = sorted(results, key=lambda word: -len(results[word]))[:MOST_OPENERS]
    return [Opener(word, len(results[word]), _average(results[word])) for word in favourites]


def _average(results: Sequence[int | None]) -> float | None:
    wins = [tries for tries in results if tries]
    return fmean(wins) if wins else None
