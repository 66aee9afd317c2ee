"""Says when two names are the same, for pupils, leagues, rooms and challenges.

Case, width, spaces, punctuation, invisible characters and the choice of hiragana or katakana make
no difference. An accent may be left out, as it often is at a keyboard, so Jose is José. But another
accent makes another name, as in Thúy and Thủy, and so does a mark that nobody leaves out, as in
ケン and ゲン, or मीना and मोना.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from games.models.games import MAX_NICKNAME_LENGTH
from soldle.text import normalize

BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
"""Letters and symbols that are drawn as a space: Hangul's fillers, and blank Braille and music."""
_UNSEEN_MARK = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""Marks that are not drawn, such as the variation selectors."""
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670]")
"""The accents of Latin, Greek and Cyrillic letters, and the vowel points of Hebrew and Arabic."""
_HIRAGANA = {letter: letter - 0x60 for letter in range(ord("ァ"), ord("ヶ") + 1)}


class Spelling(NamedTuple):
    """What counts in a name."""

    letters: str
    accents: frozenset[tuple[int, str]]
    """Each with the number of letters before it."""


@lru_cache(4096)
def spelling(name: str) -> Spelling:
    # Capitals come first, so that Turkish ı meets its I.
    folded = normalize("NFKD", _visible(name)).upper().casefold().translate(_HIRAGANA)
    letters, accents = "", set()
    for each in filter(_counts, folded):
        if _ACCENT.match(each):
            accents.add((len(letters), each))
        else:
            letters += each
    return Spelling(letters or folded, frozenset(accents))  # a name may be all punctuation


def are_same(name: str, other: str) -> bool:
    one, two = spelling(name), spelling(other)
    return one.letters == two.letters and (one.accents <= two.accents or two.accents <= one.accents)


def shows_nothing(text: str) -> bool:
    """Whether text has only spaces, invisible characters and marks with no letter to sit on."""
    return all(unicodedata.category(each)[0] in "ZM" for each in _visible(text))


def is_taken(nickname: str, others: Iterable[str]) -> bool:
    return any(are_same(nickname, other) for other in others)


def first_free(candidates: Iterable[str], others: Iterable[str]) -> str:
    taken = list(others)
    return next(nickname for nickname in candidates if not is_taken(nickname, taken))


def numbered(nickname: str) -> Iterator[str]:
    """Sam, Sam 2, Sam 3 and so on, each cut to fit."""
    yield nickname
    for number in count(2):
        ending = f" {number}"
        yield nickname[: MAX_NICKNAME_LENGTH - len(ending)].rstrip() + ending


def _visible(text: str) -> str:
    return "".join(filter(str.isprintable, _UNSEEN_MARK.sub("", BLANK.sub("", text))))


def _counts(character: str) -> bool:
    """Whether it is a letter, a mark, a number or a picture, such as an emoji."""
    return unicodedata.category(character).startswith(("L", "M", "N", "So"))
