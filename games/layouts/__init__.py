"""How turns are drawn. A mode names its layout, and several modes can share one."""

from collections.abc import Sequence
from typing import Any, Protocol

from django.utils.safestring import SafeString

from games.layouts import places, tiles
from games.models import Puzzle
from games.rules.modes import MODES
from games.rules.state import Turn


class Layout(Protocol):
    """Its template is games/layouts/NAME.html. It must not read the puzzle's answers."""

    def draw(self, puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
        """The whole game, for the template."""

    def draw_last(self, puzzle: Puzzle, turns: Sequence[Turn]) -> list[SafeString]:
        """What the last turn changed, to swap in."""

    def speak(self, puzzle: Puzzle, turn: Turn) -> str: ...


LAYOUTS: dict[str, Layout] = {"places": places, "tiles": tiles}


def layout_of(puzzle: Puzzle) -> Layout:
    return LAYOUTS[MODES[puzzle.mode].layout]
