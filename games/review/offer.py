"""Which games have a review, and where."""

from games.models import Game
from games.rules.modes import MODES


def review_url(game: Game) -> str | None:
    """Every finishing guess asks, so this makes no query and does without `reverse`."""
    puzzle = game.puzzle
    if not (game.is_over and game.turn_count and puzzle.edition):
        return None
    if MODES[puzzle.mode].fixed_answer(puzzle.deal) is None:
        return None
    which = f"practice/{puzzle.code.partition('-')[2]}" if puzzle.code else puzzle.date
    return f"/play/{puzzle.edition.slug}/{which}/analysis/"
