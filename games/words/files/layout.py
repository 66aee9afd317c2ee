"""Which lines and columns of a table hold what."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.words import spreadsheet
from games.words.files.table import Line

MAX_ZIPF = 9


@dataclass(frozen=True)
class Layout:
    """Columns count from 0. With no `word` column, every cell is a word."""

    word: int | None = None
    role: int | None = None
    clue: int | None = None
    frequency: int | None = None
    # Cells beyond this many come from a separator in a clue that was not put in quotes.
    width: int | None = None


def column(lines: Sequence[Line], index: int) -> list[str]:
    return [cell for line in lines if (cell := line.cell(index))]


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def number(cell: str) -> float | None:
    """Read with a decimal point or a decimal comma."""
    try:
        value = float(spreadsheet.unescape(cell).replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def is_number(cell: str) -> bool:
    return number(cell) is not None


def are_on_zipf_scale(cells: Sequence[str]) -> bool:
    return all(0 <= (number(cell) or 0) <= MAX_ZIPF for cell in cells)
