"""Reads text as a person would, through the usual ways of slipping a word past a filter."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from soldle.text import normalize

ANY_LETTER = "*"
_LOOK_ALIKES = {
    "a": "4@аαɑᴀ",
    "b": "8вьβʙ",
    "c": "¢сςᴄ",
    "d": "ԁđᴅ",
    "e": "3€еεᴇ",
    "f": "ƒꜰ",
    "g": "69ɡɢ",
    "h": "нһʜ",
    "i": "1!|¡іιıɪ",
    "j": "јᴊ",
    "k": "кκᴋ",
    "l": "1|łʟ",
    "m": "мᴍ",
    "n": "пηνɴ",
    "o": "0оοøᴏ",
    "p": "рρᴘ",
    "r": "гяʀ",
    "s": "5$ѕꜱ",
    "t": "7+тτᴛ",
    "u": "vυμцᴜ",
    "w": "шωᴡ",
    "x": "хχ",
    "y": "уγʏ",
}
_SYMBOLS = "@$!|+€¢¡*"
_SAME_LETTERS = str.maketrans("ךםןףץ", "כמנפצ") | {
    katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)
}
_PART = rf"[\w{re.escape(_SYMBOLS)}]"
_SPACED_LETTERS = re.compile(rf"(?<![^ .]){_PART}(?:[ .]{_PART}(?![^ .]))+")
_STARRED_LETTERS = re.compile(r"(?<!\w)\w(?:\*\w(?!\w)){2,}")
_LOOSE_STARS = re.compile(r"(?<![\w*])\*+|\*+(?![\w*])")


def fold(text: str) -> str:
    """Lower the case, and replace katakana and Hebrew final letters, keeping the length."""
    return "".join([character.lower()[0] for character in text]).translate(_SAME_LETTERS)


@lru_cache(maxsize=4096)
def unaccented(character: str) -> str:
    """Remove a character's accent. Kana keep their voicing marks, which make other letters."""
    return character if _script(character) else normalize("NFD", character)[0]


@lru_cache(maxsize=4096)
def _letters(character: str) -> frozenset[str]:
    plain = unaccented(character)
    alike = [letter for letter, forms in _LOOK_ALIKES.items() if plain in forms]
    return frozenset([character, plain, *alike])


def _script(character: str) -> str:
    """Name a Japanese character's script, or return "". A change of script often ends a word."""
    if "ぁ" <= character <= "ゖ":
        return "hiragana"
    if "ァ" <= character <= "ー":
        return "katakana"
    return "kanji" if "一" <= character <= "鿿" else ""


class Trie:
    """A set of words that can be matched a letter at a time.

    With `doubles`, any doubled letter may be a disguise. That suits words that resemble no other.
    """

    def __init__(self, words: Iterable[str], *, doubles: bool = False) -> None:
        self._doubles = doubles
        self.words = frozenset(words)
        following: dict[str, set[str]] = {word: set() for word in ["", *self.words]}
        for word in self.words:
            for index, letter in enumerate(word):
                following.setdefault(word[:index], set()).add(letter)
        self._following = {begun: "".join(letters) for begun, letters in following.items()}

    def read(self, text: str, start: int) -> Iterator[tuple[str, int]]:
        """Yield each word that `text` could spell from `start`, and where it ends."""
        begun = {""}
        for index in range(start, len(text)):
            character = text[index]
            is_wild = character == ANY_LETTER and index > start
            letters = _letters(character)
            is_repeat = index > start and character == text[index - 1]
            is_spare = is_repeat and (self._doubles or _is_drawn_out(text, index))
            begun = (begun if is_spare else set()) | {
                each + letter
                for each in begun
                for letter in self._following[each]
                if is_wild or letter in letters
            }
            if not begun:
                return
            for word in begun & self.words:
                yield word, index + 1


def _is_drawn_out(text: str, index: int) -> bool:
    """Whether a repeated letter is for show. Most doubled ones are spelling: rapper, woops."""
    letter, following = text[index], text[index + 1 : index + 2]
    is_tripled = letter in (following, text[index - 2 : index - 1])
    return is_tripled or letter in "aeiuhk" or not following.isalpha()


@dataclass(frozen=True)
class Reading:
    """Folded text, and the indexes in it where a word can start and end."""

    text: str
    starts: frozenset[int]
    ends: frozenset[int]

    @classmethod
    def of(cls, text: str) -> "Reading":
        starts, ends = {0}, {len(text)}
        for index, (before, after) in enumerate(pairwise(text), 1):
            is_joint = _is_joint(before, after)
            if is_joint or not before.isalpha():
                starts.add(index)
            if is_joint or not after.isalpha():
                ends.add(index)
        return cls(fold(text), frozenset(starts), frozenset(ends))


def _is_joint(before: str, after: str) -> bool:
    """Whether a new word begins between two characters with no space between them.

    A capital or a change of script begins one, but hiragana after a kanji is only an ending.
    """
    scripts = _script(before), _script(after)
    changes_script = scripts[0] != scripts[1] and scripts != ("kanji", "hiragana")
    return changes_script or (before.islower() and after.isupper())


def readings(typed: str) -> tuple[Reading, Reading]:
    """Read the text twice: with punctuation separating words, and with it ignored."""
    text = "".join(map(_tidy, normalize("NFKC", typed)))
    text = _STARRED_LETTERS.sub(lambda found: found[0].replace("*", "."), text)
    text = _LOOSE_STARS.sub(" ", text)
    text = re.sub(r"[ .]{2,}", " ", text)
    text = re.sub(r"(.)\1{4,}", r"\1\1\1\1", text)
    text = _SPACED_LETTERS.sub(lambda found: re.sub("[ .]", "", found[0]), text)
    return Reading.of(text.replace(".", " ")), Reading.of(text.replace(".", ""))


def _tidy(character: str) -> str:
    """Drop invisible and combining characters, and turn other punctuation into a full stop."""
    if character.isalnum() or character in _SYMBOLS:
        return character
    if character in "#○●":
        return ANY_LETTER
    if character.isspace() or character in "'’":
        return " "
    return "" if unicodedata.category(character) in {"Mn", "Me", "Cf"} else "."
