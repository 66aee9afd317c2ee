"""The text that a player pastes into a chat."""

from collections.abc import Sequence

from games.rules.marks import ABSENT, CORRECT, PRESENT
from games.rules.modes import MODES
from games.rules.state import Deal, Turn


def score(deal: Deal, turns: Sequence[Turn]) -> str:
    won = MODES[deal.mode].is_won(deal, turns)
    return f"{len(turns) if won else 'X'}/{deal.tries}"


def share_text(
    title: str,
    deal: Deal,
    turns: Sequence[Turn],
    *,
    hard: bool,
    dark: bool,
    high_contrast: bool,
    right_to_left: bool,
    address: str = "",
) -> str:
    """Return the score, the grid and, if there is one, the address at which to play."""
    squares = {
        CORRECT: "🟧" if high_contrast else "🟩",
        PRESENT: "🟦" if high_contrast else "🟨",
        ABSENT: "⬛" if dark else "⬜",
    }
    # Squares have no direction of their own, so a mark at the start of each row gives them one.
    start = "\N{RIGHT-TO-LEFT MARK}" if right_to_left else ""
    rows = [start + row for row in MODES[deal.mode].share_rows(deal, turns)]
    grid = "\n".join(rows).translate(str.maketrans(squares))
    heading = f"{title} {score(deal, turns)}{'*' if hard else ''}"
    return "\n\n".join([heading, grid, address] if address else [heading, grid])
