"""How a finished game compares with everyone else's on its puzzle."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games import cache
from games.models import Game
from games.rules.referee import Outcome
from games.rules.streaks import Figures
from games.stats import crowd

CROWD = 50
"""A count of fewer games is not cached: it is quick, and a missing game would be noticed."""


class Tally(NamedTuple):
    counted_at: datetime
    figures: Figures


class Bar(NamedTuple):
    score: str
    players: int
    is_own: bool


@dataclass(frozen=True)
class Standing:
    others: int
    beaten: int
    bars: list[Bar]

    @property
    def percent(self) -> int:
        """The share of others beaten: 100 only if it was everyone, and 0 only if nobody."""
        return max(100 * self.beaten // self.others, 1) if self.beaten else 0

    @property
    def is_worth_a_percent(self) -> bool:
        return self.beaten > 0 and self.others > 1

    @property
    def longest_bar(self) -> int:
        return max(bar.players for bar in self.bars)


def standing(game: Game) -> Standing:
    lost, (counted_at, figures) = game.puzzle.tries + 1, _tally(game.puzzle_id)
    if figures.played < CROWD:
        cache.discard(_tally, game.puzzle_id)
    own = game.turn_count if game.outcome == Outcome.WON else lost
    others = Counter(figures.distribution) + Counter({lost: figures.played - figures.won})
    if game.finished_at is None or game.finished_at <= counted_at:
        others -= Counter([own])
    return Standing(
        others=others.total(),
        beaten=sum(players for score, players in others.items() if score > own),
        bars=[
            Bar("X" if score == lost else str(score), others[score], score == own)
            for score in range(1, lost + 1)
        ],
    )


@cache.cached(size=256, seconds=30)
def _tally(puzzle_id: int) -> Tally:
    return Tally(timezone.now(), crowd.results([puzzle_id]).get(puzzle_id, Figures()))
