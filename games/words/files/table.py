"""What every format is read into, and how large it may be."""

from dataclasses import dataclass
from typing import NamedTuple

MAX_BYTES = 20 * 1024 * 1024
MAX_ROWS = 1_000_000
# How many lines and columns are looked at to tell how a file is laid out.
SAMPLE = MAX_COLUMNS = 200


class FileError(Exception):
    """The whole file is refused. The message is for the admin, and names the cause."""


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The lines that are not empty, with their cells trimmed."""

    lines: list[Line]
    # Set where a separator can also be a clue's own punctuation.
    separator: str = ""
    # Set where the format itself names the columns.
    names: list[str] | None = None
    sheet: str = ""
    unit: str = "Line"


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise FileError(f"{what} is larger than {MAX_BYTES >> 20} MB. Split it into smaller files.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise FileError(f"The file has more than {MAX_ROWS:,} rows. Split it into smaller files.")
