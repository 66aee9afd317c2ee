"""How turns are drawn. A mode names its layout, and several modes can share one."""

from collections.abc import Sequence
from typing import Any, Protocol

from games.models import Puzzle
from games.play.layouts import places, tiles
from games.rules.modes import MODES
from games.rules.refusals import Refusal
from games.rules.state import Entry, Turn


class Layout(Protocol):
    """A way to draw turns. Its template is play/layouts/NAME.html, with partials `head` and `row`.

    It must not read the puzzle's answers.
    """

    def draw(self, puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
        """The whole game, for the template."""

    def draw_last(self, puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
        """The `rows`, and any `keys`, that the last turn changed."""

    def draw_answers(self, puzzle: Puzzle, answers: Sequence[Entry]) -> dict[str, Any]:
        """What to add to either of those once the game is over."""

    def name(self, puzzle: Puzzle, word: Entry) -> str:
        """What the reader calls a guess or an answer."""

    def names_language(self, puzzle: Puzzle) -> str:
        """The language tag of what `name` gives."""

    def explain(self, puzzle: Puzzle, refusal: Refusal) -> str: ...

    def speak(self, puzzle: Puzzle, turn: Turn) -> str: ...


LAYOUTS: dict[str, Layout] = {"places": places, "tiles": tiles}


def layout_of(puzzle: Puzzle) -> Layout:
    return LAYOUTS[MODES[puzzle.mode].layout]
