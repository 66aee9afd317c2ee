"""Takes a word out of its own clue, since a spelling list's clue is often a sentence with it."""

import re

from games.rules import phrases
from games.rules.alphabet import SEPARATORS, Alphabet
from games.rules.state import Entry

BLANK = "___"
SHORTEST_STEM = 4
"""A word this long is also blanked inside others (friends). A shorter may be there by chance."""
MARKS = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]*"
"""Loose accents, and the vowel points with which Hebrew is written for children."""
ANY_SEPARATOR = f"[{re.escape(''.join(SEPARATORS.values()))}]?"
HEBREW_PREFIXES = "בהוכלמש"


def blanked_clue(word: Entry, alphabet: Alphabet, *, has_spaces: bool = True) -> str:
    """Return the clue with the word blanked out, whatever its case, accents and separators.

    `has_spaces` is false for Japanese.
    """

    def any_form(character: str) -> str:
        forms = "".join(form for form, plain in alphabet.table.items() if plain == character)
        return f"[{re.escape(forms)}]{MARKS}"

    letters = ("".join(map(any_form, letter)) for letter in alphabet.tiles(word.key))
    inside = {
        at: signs for at, signs in alphabet.separators(word.text).items() if 0 < at < len(word.key)
    }
    parts = phrases.with_separators(letters, inside, lambda _: ANY_SEPARATOR)
    pattern = "".join(parts) + f"|{re.escape(word.text)}"
    if has_spaces and len(word.key) < SHORTEST_STEM:
        start, end = r"\b", r"(?!\w)"
        if len(word.key) == SHORTEST_STEM - 1:  # "cats" and "הבית" spell it as plainly
            start, end = rf"(?:\b|(?<=\b[{HEBREW_PREFIXES}]))", r"(?=s?(?!\w))"
        pattern = f"{start}(?:{pattern}){end}"
    return re.sub(pattern, BLANK, word.clue, flags=re.IGNORECASE)
