"""How turns are drawn. A mode names its layout, and several modes can share one."""

from collections.abc import Sequence
from typing import Any, Protocol

from games.models import Puzzle
from games.play.layouts import places, tiles
from games.rules.modes import MODES
from games.rules.refusals import Refusal
from games.rules.state import Entry, Turn


class Layout(Protocol):
    """A way to draw turns. Of the puzzle's answers, it may read only the shapes.

    Its template is play/layouts/NAME.html, which defines the partials `head` and `row`.
    """

    def draw(self, puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
        """Return what the template needs to draw the whole game."""

    def draw_last(self, puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
        """Return the `rows`, and any `keys`, that the last turn changed."""

    def draw_answers(self, puzzle: Puzzle, answers: Sequence[Entry]) -> dict[str, Any]:
        """Return what to add to `draw` or `draw_last` once the game is over."""

    def plain_row(self, puzzle: Puzzle, turn: Turn) -> dict[str, Any]:
        """Return a turn as a Row of games/api/openapi.json."""

    def name(self, puzzle: Puzzle, word: Entry) -> str:
        """Return a guess or an answer as it is shown to this reader."""

    def names_language(self, puzzle: Puzzle) -> str:
        """Return the language tag of the text that `name` gives."""

    def explain(self, puzzle: Puzzle, refusal: Refusal, *, small_letters: bool = False) -> str: ...

    def speak(self, puzzle: Puzzle, turn: Turn) -> str: ...


LAYOUTS: dict[str, Layout] = {"places": places, "tiles": tiles}


def layout_of(puzzle: Puzzle) -> Layout:
    return LAYOUTS[MODES[puzzle.mode].layout]
