"""What every format is read into, and how large it may be."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.words import spreadsheet
from games.words.files import names

MAX_BYTES = 20 * 1024 * 1024
MAX_ROWS = 1_000_000
# How many lines and columns are looked at to tell how a file is laid out.
SAMPLE = MAX_COLUMNS = 200

_HEADING = re.compile(r"#+ ?[^\W\d].*|\*\*[^*]* [^*]*\*\*")
_LABEL = re.compile(r"[^\W\d]+ \d+|.+:")
_WRAPPED = re.compile(r"""['"‘’“”«»*]+(.+?)['"‘’“”«»*]+""")
_PART_OF_SPEECH = re.compile(r" \((\w{1,6}\.[ ,/]*){1,3}\)$| \(([nvmf]|noun|verb|ad[jv]\w*)\)$")


class FileError(Exception):
    """The whole file is refused. The message names the cause."""


class Unshown(str):
    """A workbook's value that may be shown as something else: 0.5 for 50%, "" for #N/A."""


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_heading(self) -> bool:
        """Whether it is a heading, such as "Week 1" or "Animals:", or a comment after #."""
        if self.cells[0].isalpha():
            return False
        filled = self.filled
        if filled[0][0] in "#*" and _HEADING.fullmatch(" ".join(filled)):
            return len(filled) == 1 or names.column(filled[0]) != names.WORD
        is_count = self.number == 1 and filled[0].isdecimal()  # as Hunspell begins
        return len(filled) == 1 and (is_count or bool(_LABEL.fullmatch(filled[0])))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    # Gives the lines that are not empty, afresh each time, so that a long text is not held twice.
    lines: Callable[[], Iterable[Line]]
    separator: str = ""
    # Set where the format itself says what the columns hold, or that its first line names them.
    columns: tuple[str, ...] = ()
    has_header: bool | None = None
    has_items: bool = False

    def ends_in_total(self, last: Line) -> bool:
        """Whether the last line is "total" beside the count or the sum of the lines above."""
        if last.filled[0].casefold().rstrip(": ") != "total":
            return False
        above = [line for line in self.lines() if line.number < last.number and not line.is_heading]
        count = len(above) - any(names.column(cell) for line in above[:1] for cell in line.cells)
        return any(
            value == count or abs(value - sum(number(c) or 0 for c in column(above, index))) < 0.005
            for index, cell in enumerate(last.cells[:MAX_COLUMNS])
            if (value := number(cell))
        )


def column(lines: Sequence[Line], index: int) -> list[str]:
    return [cell for line in lines if (cell := line.cell(index))]


def bare(cell: str) -> str:
    """Return a word without its quotation marks, asterisks or part of speech."""
    if cell.isalpha() or len(cell) > 200:
        return cell
    cell = _PART_OF_SPEECH.sub("", cell)
    return spreadsheet.unescape(match[1] if (match := _WRAPPED.fullmatch(cell)) else cell)


def number(cell: str) -> float | None:
    """Parse a number with a decimal point or a decimal comma. None if it is not one."""
    try:
        value = float(spreadsheet.unescape(cell).replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        message = _("The file is larger than %(limit)d MB. Split it into smaller files.")
        raise FileError(message % {"limit": MAX_BYTES >> 20})


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        message = _("The file has more than %(limit)s rows. Split it into smaller files.")
        raise FileError(message % {"limit": f"{MAX_ROWS:,}"})
