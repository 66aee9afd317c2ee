"""A finished game in one line: skill, luck, and how many others it beat."""

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from games.models import Game
from games.play.display import review_url
from games.review.standing import standing

if TYPE_CHECKING:
    from games.review.judging import Overall


class Summary(NamedTuple):
    overall: "Overall | None"
    """None for a game that has no review."""
    percent_beaten: int | None
    """None if nobody was beaten, or too few have played for a percentage to mean much."""
    is_today: bool


def summary(game: Game, today: date) -> Summary:
    others = standing(game)
    return Summary(
        overall=_overall(game) if review_url(game) else None,
        percent_beaten=others.percent if others.is_worth_a_percent else None,
        is_today=game.puzzle.date == today,
    )


def _overall(game: Game) -> "Overall":
    # Imported late, so that a worker pays for NumPy only once it has a game to judge.
    from games.review import judging

    return judging.overall(judging.judge(judging.list_of(game.puzzle), game))
