"""Codes that are read from one screen and typed on another."""

import secrets

from soldle.text import normalize

CHARACTERS = "34679CDFHJKMNPRTWX"
"""No vowels, so that a code spells nothing, and none of the characters that look alike."""
MAX_TYPED = 40


def new(length: int) -> str:
    return "".join(secrets.choice(CHARACTERS) for _ in range(length))


def read(typed: str) -> str:
    """Return the code that was typed, ignoring case, character width, spaces and hyphens."""
    capitals = normalize("NFKC", typed[:MAX_TYPED]).upper()
    return "".join(each for each in capitals if each.isascii() and each.isalnum())
