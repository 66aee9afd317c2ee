"""Writes CSV files in which no text can run as a formula in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

_OPENER = "[-=+@＝＋－＠']"
# A spreadsheet may skip white space to find a formula. One that is set to split on semicolons or
# tabs ignores our quotes, and begins a cell after each of those and after each line end.
_CELL_STARTS = [("^", rf"(?=\s|{_OPENER})"), (r"(?<=[;\t\r\n])", rf'(?=[\s"]*{_OPENER})')]
_UNSAFE = re.compile("|".join(start + formula for start, formula in _CELL_STARTS))
_ESCAPED = re.compile("|".join(f"{start}'{formula}" for start, formula in _CELL_STARTS))


def write(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Return the rows as CSV, with every text cell escaped."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(columns)
    writer.writerows(
        [escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return output.getvalue()


def escape(text: str) -> str:
    """The text as a safe cell: with an apostrophe wherever a formula could begin."""
    return _UNSAFE.sub("'", text)


def unescape(cell: str) -> str:
    """Undoes `escape`, and leaves alone an apostrophe that it would not have added ('tis)."""
    return _ESCAPED.sub("", cell) if "'" in cell else cell
