"""How far a player's finished games have taken them towards each badge."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from games.rules.referee import Outcome
from games.rules.streaks import LOST, Figures, Result, tally

STREAKS = (3, 7, 30, 100, 365)
KINDS = ("classic", "duo", "quad", "adversary", "long", "places")


class Played(NamedTuple):
    """A finished game, and the puzzle that it was on."""

    outcome: str
    turns: int
    on_time: bool
    is_hard: bool
    source: str
    day: date | None
    tries: int
    language: str
    edition: int | None
    freezes_from: date | None
    mode: str
    boards: int
    first_letter_given: bool


class Progress(NamedTuple):
    done: int
    goal: int

    @property
    def is_earned(self) -> bool:
        return self.done >= self.goal


def kind_of(mode: str, boards: int, first_letter_given: bool) -> str:
    """Name the bundled edition with these rules, so that Français long earns Long's badge."""
    if mode != "letters":
        return mode
    if boards > 1:
        return "duo" if boards == 2 else "quad"
    return "long" if first_letter_given else "classic"


def progress(games: Sequence[Played], now: datetime) -> dict[str, Progress]:
    """Return the progress towards each badge, by its name. The games may be in any order."""
    wins = [game for game in games if game.outcome == Outcome.WON]
    daily_wins = [game for game in wins if game.day]
    wins_by_date = Counter(game.day for game in daily_wins if game.on_time)
    tried = [game for game in games if game.edition and game.turns]
    kinds = {kind_of(game.mode, game.boards, game.first_letter_given) for game in tried}
    editions = _figures_by_edition(games)
    best = max((figures.best_streak for figures in editions), default=0)
    current = max((figures.streak(now) for figures in editions), default=0)

    def streak_of(days: int) -> Progress:
        """Count the current streak towards the goal, unless the best has already met it."""
        return Progress(best if best >= days else current, days)

    return {
        **{f"streak-{days}": streak_of(days) for days in STREAKS},
        "freeze": Progress(any(figures.freezes or figures.frozen for figures in editions), 1),
        "first-win": Progress(len(wins), 1),
        "hundred-wins": Progress(len(daily_wins), 100),
        "in-one": Progress(sum(game.turns == 1 for game in daily_wins), 1),
        "in-two": Progress(sum(game.turns <= 2 for game in daily_wins), 1),
        "last-try": Progress(sum(game.turns == game.tries > 1 for game in daily_wins), 1),
        "hard-mode": Progress(sum(game.is_hard for game in daily_wins), 10),
        "full-day": Progress(max(wins_by_date.values(), default=0), 3),
        "archive": Progress(sum(not game.on_time for game in daily_wins), 10),
        "challenge": Progress(sum(game.source == "challenge" for game in wins), 1),
        **{kind: Progress(kind in kinds, 1) for kind in KINDS},
        "languages": Progress(len({game.language for game in tried if game.mode != "places"}), 2),
    }


def _figures_by_edition(games: Sequence[Played]) -> list[Figures]:
    results: dict[tuple[int | None, date | None], list[Result]] = defaultdict(list)
    for game in games:
        if game.day and game.on_time:
            score = game.turns if game.outcome == Outcome.WON else LOST
            results[game.edition, game.freezes_from].append((game.day, score))
    return [tally(each, None, freezes_from) for (_, freezes_from), each in results.items()]
