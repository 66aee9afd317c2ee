"""Reads the sheets of an xlsx, xls or ods workbook."""

import json
import subprocess
import sys
from typing import Any

from django.utils.translation import gettext as _

from games.words.files import unpack_workbook
from games.words.files.table import FileError, Line, Table, Unshown, check_rows

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
MAX_SECONDS = 30
# A spreadsheet turns these words into booleans, in its own language.
BOOLEANS = {
    "en": ("false", "true"),
    "es": ("falso", "verdadero"),
    "fr": ("faux", "vrai"),
    "pt": ("falso", "verdadeiro"),
}


def read(data: bytes, language: str, notes: list[str]) -> dict[str, Table]:
    """The visible sheets that have anything in them, by name."""
    command = [sys.executable, "-P", unpack_workbook.__file__]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        if getattr(error, "returncode", None) == unpack_workbook.DAMAGED:
            message = _(
                "This file is damaged, password-protected or not a spreadsheet. Save it again as "
                "xlsx."
            )
        else:
            message = _(
                "The spreadsheet is too large to open. Delete any stray cells far from the "
                "words, or copy the words to a new spreadsheet."
            )
        raise FileError(message) from None
    book = json.loads(done.stdout, object_hook=_unshown)
    empty = ""
    if book["has_errors"]:
        empty = Unshown()  # calamine gives an error as an empty cell, so any of them may be one
        message = _(
            "Some cells have an error or an uncalculated formula, and were read as empty. To be "
            "safe, empty cells won’t clear existing clues or definitions."
        )
        notes.append(message)
    return {name: _table(rows, language, empty) for name, rows in book["sheets"].items() if rows}


def _unshown(found: dict[str, Any]) -> object:
    return Unshown(found["unshown"]) if isinstance(found.get("unshown"), str) else found


def _table(rows: list[Any], language: str, empty: str) -> Table:
    check_rows(rows[-1][0])
    words = _booleans(rows, BOOLEANS.get(language, BOOLEANS["en"]))

    def text(cell: Any) -> str:
        if isinstance(cell, bool):
            return Unshown(words[cell])
        return cell if isinstance(cell, Unshown) else str(cell).strip() or empty

    lines = [Line(number, list(map(text, cells))) for number, cells in rows]
    return Table(lambda: (line for line in lines if any(line.cells)))


def _booleans(rows: list[Any], own: tuple[str, str]) -> list[str]:
    """The words that FALSE and TRUE were typed as: in the list's language, or in English.

    A spreadsheet that left *falso* as text is not a Spanish one. Where two cells are FALSE and
    nothing tells which is which, both are given as "falso/false", which is rejected as no word.
    """
    column = next((i for _, cells in rows for i, c in enumerate(cells) if isinstance(c, bool)), 0)
    cells = [cells[column] for _, cells in rows]
    if any(str(cell).lower() in own for cell in cells if isinstance(cell, str)):
        return list(BOOLEANS["en"])
    return [
        f"{word}/{english}" if word != english and cells.count(value) > 1 else word
        for value, word, english in zip((False, True), own, BOOLEANS["en"], strict=True)
    ]
