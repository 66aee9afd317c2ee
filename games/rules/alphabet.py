"""A language's letters, and how typed text folds into them."""

import copy
import re
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice

from games.rules.refusals import ForeignCharacter, SplitLetter
from soldle.text import normalize

SEPARATORS = {
    " ": " \u00a0\u202f\u3000",
    "-": "-\u2010\u2011\u05be",
    "’": "'’‘ʼ´\u05f3",
}
"""What a phrase may have between its letters: each sign as it is drawn, and as it is typed."""
_DRAWN = {typed: drawn for drawn, forms in SEPARATORS.items() for typed in forms}
_CAPITALS = dict(zip("ßάέήίόύώΐΰ", "ẞΑΕΗΙΟΥΩΪΫ", strict=True))
"""Where Unicode's capitals would not do: ß stays one letter, and Greek ones drop the accent."""
_LAST_SIGMA = re.compile(r"(?<=\w)Σ\b")


def key_character(letter: str) -> str:
    """Return the one character that stands for a letter in a key.

    A letter of several characters gets one from a private-use plane. Keys are stored, so this
    depends on nothing but the letter, and must never change.
    """
    return letter if len(letter) == 1 else chr(0xF0000 + zlib.crc32(letter.encode()) % 0xFFFE)


class Alphabet:
    """A language's letters. It folds typed text into them by its own table.

    `str.lower` would not do, since it can change a word's length or alphabet (ß, İ).

    `letters` is a string, or a list if any has several characters ("ll"). Side by side in a word,
    those characters always make that letter, the longest first. A key has one character for each
    letter, as has the attribute `letters`, so a key is shown only through `written` or `spell`.

    `folds` maps a letter to its other forms ("e": "éèê"), or several letters to their ligature.
    `capitals` lists the capitals that are not Unicode's usual ones ("i": "İ"). `finals` gives the
    form that a letter takes at the end of a word. Characters that fold to "" are ignored, as the
    spaces in a place's name are.
    """

    def __init__(
        self,
        letters: Sequence[str],
        folds: Mapping[str, str] | None = None,
        capitals: Mapping[str, str] | None = None,
        keeps_capitals: bool = False,
        finals: Mapping[str, str] | None = None,
    ) -> None:
        self.letters = "".join(map(key_character, letters))
        self.finals = dict(finals or {})
        self._order = {ord(letter): index for index, letter in enumerate(self.letters)}

        small = {character: character for character in "".join(letters)}
        small |= {form: key for key, forms in (folds or {}).items() for form in forms}
        usual = {form: form.upper() for form in small if len(form.upper()) == 1}
        usual |= {"ß": "ẞ"} if "ß" in small else {}
        capitals = {form: big for form, big in (capitals or {}).items() if len(form) == 1}
        # Georgian has no title case: Unicode's capitals for it are only a style for headings.
        self._capitals = {form: big for form, big in usual.items() if form.title() != form}
        self._capitals |= {form: big for form, big in _CAPITALS.items() if form in small} | capitals
        self.unusual_capitals = {
            form: self._capitals.get(form, form)
            for form in small
            if self._capitals.get(form, form) != form.upper()
        }
        self._small: dict[str, str] = {}
        for form, capital in (usual | capitals).items():
            if self._small.get(capital) != capital.lower():  # Σ is σ, though it is ς's capital too
                self._small[capital] = form
        self.table = small | {capital: small[form] for capital, form in self._small.items()}
        """The plain small characters that each character is typed for."""
        if keeps_capitals:
            self._small = {}
        self._has_last_sigma = small.get("ς") == "σ"

        long = sorted((letter for letter in letters if len(letter) > 1), key=len, reverse=True)
        self.long_letters = {letter: key_character(letter) for letter in long}
        """The letters of several characters, the longest first, and the key character of each."""
        self._written = {ord(key): letter for letter, key in self.long_letters.items()}
        self._long_letter = re.compile("|".join(map(re.escape, long)))
        self._gaps = str.maketrans(dict.fromkeys(_DRAWN.keys() - self.table.keys(), " "))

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
        tiles, word = 0, ""
        for character in _tidy(text):
            plain = self.table.get(character, "")
            word += plain
            if character in _DRAWN and not plain:
                tiles, word = tiles + len(self.join(word)), ""
                found[tiles] = found.get(tiles, "") + _DRAWN[character]
        return found

    def fold(self, typed: str) -> str:
        """Return the key that is scored: one character for each letter of `typed`."""
        text = _tidy(typed)
        try:
            plain = "".join([self.table[character] for character in text])
        except KeyError as error:
            raise ForeignCharacter(error.args[0]) from None
        if not self.long_letters:
            return plain
        key = self.join(plain)
        if not text.isalpha():
            self._check_gaps(text, key)
        if stray := key.lstrip(self.letters):  # Breton has ch, but no c
            raise ForeignCharacter(stray[0])
        return key

    def _check_gaps(self, text: str, key: str) -> None:
        """Refuse "pen-glin": its ng would be one tile, since nobody types the hyphen."""
        words = text.translate(self._gaps).split(" ")
        apart = "".join(self.join("".join(self.table[each] for each in word)) for word in words)
        for letter, other in zip(key, apart, strict=False):
            if letter != other:
                raise SplitLetter(self.written(letter))

    def join(self, plain: str) -> str:
        """Turn plain small characters into a key. `written` does the reverse."""
        if not self.long_letters:
            return plain
        return self._long_letter.sub(lambda found: self.long_letters[found[0]], plain)

    def written(self, key: str) -> str:
        """Return a key, or one letter of it, as plain small text."""
        return key.translate(self._written) if self._written else key

    def tiles(self, key: str, text: str = "") -> list[str]:
        """Return what each tile of a key shows: its part of `text`, if that is as long (not œ)."""
        letters = [self.written(letter) for letter in key]
        if len(text) != sum(map(len, letters)):
            return letters
        characters = iter(text)
        return ["".join(islice(characters, len(letter))) for letter in letters]

    def lower(self, typed: str) -> str:
        """Return the text that is shown: small letters that keep their accents."""
        text = _tidy(typed)
        if self._has_last_sigma and self._small:
            text = _LAST_SIGMA.sub("ς", text)
        return "".join([self._small.get(character, character) for character in text])

    def spell(self, key: str) -> str:
        """Return the text to show for a key that is in no list, with its final letter form."""
        text = self.written(key)
        return text[:-1] + self.finals.get(text[-1:], text[-1:])

    def rank(self, key: str) -> str:
        """Return a sort key in this alphabet's order, since databases disagree on where ñ goes."""
        return key.translate(self._order)

    def upper(self, text: str) -> str:
        """Return a text, or a key, in this language's capitals."""
        return "".join([self._capitals.get(each, each) for each in self.written(text)])

    def unusual_upper(self, text: str) -> str:
        """Return a text in capitals if this language's are not Unicode's, and otherwise nothing."""
        if self.unusual_capitals.keys().isdisjoint(text):
            return ""
        return "".join([self.unusual_capitals.get(each) or each.upper() for each in text])


def _tidy(typed: str) -> str:
    return normalize("NFC", typed.strip())
