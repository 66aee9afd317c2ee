"""Unicode normalisation that is safe for text of any length."""

import unicodedata
from typing import Literal

LONGEST = 1000
"""More than any word, name, clue or definition needs, even with each accent typed apart."""


def normalize(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """Normalise text, but leave text that is far too long as it is, for its caller to refuse.

    The time grows with the square of a run of combining accents: 100,000 take many seconds.
    """
    return unicodedata.normalize(form, text) if len(text) <= LONGEST else text  # noqa: TID251
