"""A language's letters, and how typed text folds into them."""

import copy
from collections.abc import Mapping
from functools import cached_property

from games.rules.refusals import ForeignCharacter
from soldle.text import normalize

SEPARATORS = {
    " ": " \u00a0\u202f\u3000",
    "-": "-\u2010\u2011\u05be",
    "’": "'’‘ʼ´\u05f3",
}
"""What a phrase may have between its letters: each sign as it is drawn, and as it is typed."""
_DRAWN = {typed: drawn for drawn, forms in SEPARATORS.items() for typed in forms}


class Alphabet:
    """A language's letters. It folds typed text into them by its own table.

    `str.lower` would not do, since it can change a word's length or alphabet (ß, İ).

    `folds` maps a letter to its other forms ("e": "éèê"), or several letters to their ligature.
    `capitals` lists the capitals that are not Unicode's usual ones ("i": "İ"). `finals` gives the
    form that a letter takes at the end of a word. Characters that fold to "" are ignored, as the
    spaces in a place's name are.
    """

    def __init__(
        self,
        letters: str,
        folds: Mapping[str, str] | None = None,
        capitals: Mapping[str, str] | None = None,
        keeps_capitals: bool = False,
        finals: Mapping[str, str] | None = None,
    ) -> None:
        self.letters = letters
        self.finals = dict(finals or {})
        self._order = {ord(letter): index for index, letter in enumerate(letters)}
        small = {letter: letter for letter in letters}
        small |= {form: key for key, forms in (folds or {}).items() for form in forms}
        self._capitals = {form: form.upper() for form in small if len(form.upper()) == 1}
        self._capitals |= capitals or {}
        self._small = {capital: form for form, capital in self._capitals.items()}
        self.table = small | {capital: small[form] for capital, form in self._small.items()}
        if keeps_capitals:
            self._small = {}

    @cached_property
    def for_phrases(self) -> "Alphabet":
        """This alphabet, ignoring any space, hyphen or apostrophe that is not a letter of it."""
        phrases = copy.copy(self)
        phrases.table = dict.fromkeys(_DRAWN, "") | self.table
        return phrases

    @cached_property
    def as_written(self) -> "Alphabet":
        """Like `for_phrases`, and the text that is shown keeps its capitals too."""
        written = copy.copy(self.for_phrases)
        written._small = {}
        return written

    def is_phrase(self, text: str) -> bool:
        """Whether the text has a separator that this alphabet neither has nor ignores."""
        return not text.isalpha() and any(each not in self.table for each in _DRAWN.keys() & text)

    def separators(self, text: str) -> dict[int, str]:
        """Return a phrase's spaces, hyphens and apostrophes, by how many tiles come before each."""
        found: dict[int, str] = {}
        tiles = 0
        for character in _tidy(text):
            letters = self.table.get(character, "")
            tiles += len(letters)
            if character in _DRAWN and not letters:
                found[tiles] = found.get(tiles, "") + _DRAWN[character]
        return found

    def fold(self, typed: str) -> str:
        """Return the key that is scored: `typed` in plain small letters."""
        try:
            return "".join([self.table[character] for character in _tidy(typed)])
        except KeyError as error:
            raise ForeignCharacter(error.args[0]) from None

    def lower(self, typed: str) -> str:
        """Return the text that is shown: small letters that keep their accents."""
        return "".join([self._small.get(character, character) for character in _tidy(typed)])

    def spell(self, key: str) -> str:
        """Return the text to show for a key that is in no list, with its final letter form."""
        return key[:-1] + self.finals.get(key[-1:], key[-1:])

    def rank(self, key: str) -> str:
        """Return a sort key in this alphabet's order, since databases disagree on where ñ goes."""
        return key.translate(self._order)

    def upper(self, text: str) -> str:
        return "".join([self._capitals.get(character, character) for character in text])


def _tidy(typed: str) -> str:
    return normalize("NFC", typed.strip())
