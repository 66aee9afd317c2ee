"""The keyboard of a language that has not been given one."""

import math
from collections.abc import Sequence

QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
KEYS_IN_A_ROW = 10
KEYS_FOR_ENTER_AND_BACKSPACE = 3


def default_rows(letters: Sequence[str], direction: str) -> list[list[str]]:
    """Return QWERTY with the other letters above it or, for another script, the alphabet."""
    rows = [[key for key in row if key in letters] for row in QWERTY]
    others = [letter for letter in letters if not any(letter in row for row in rows)]
    if len(others) < len(letters) / 2 and all(rows):
        return _even_rows(others, spare=0) + rows
    rows = _even_rows(letters, spare=KEYS_FOR_ENTER_AND_BACKSPACE)
    return [row[::-1] for row in rows] if direction == "rtl" else rows


def _even_rows(letters: Sequence[str], spare: int) -> list[list[str]]:
    """Split the letters into rows that fit a phone, with room for `spare` more keys in the last."""
    keys = len(letters) + spare
    rows = math.ceil(keys / KEYS_IN_A_ROW)
    return [list(letters[keys * row // rows : keys * (row + 1) // rows]) for row in range(rows)]
