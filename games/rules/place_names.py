"""Finds the place that a player means, however they wrote its name.

static/js/names.js folds and matches in the same way, from the same two tables, to suggest names.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from games.rules.state import Entry
from soldle.text import normalize

SHORTEST_START = 3
"""Fewer letters than this are never completed to a name, since they may be a typing slip."""

_KATAKANA = {chr(code): chr(code - 0x60) for code in range(ord("ァ"), ord("ン") + 1)}
SPELLINGS = {
    "&": " and ",
    **{f"{article}{mark}": f"{article} " for article in "ld" for mark in "'’"},
    **dict.fromkeys("'’‘ʻʼ׳״\"", ""),
    **{"œ": "oe", "æ": "ae", "ø": "o", "ß": "ss", "ı": "i"},
    **dict(zip("ךםןףץ", "כמנפצ", strict=True)),
    **{"וו": "ו", "יי": "י"},
    **{"ヴァ": "ば", "ヴィ": "び", "ヴェ": "べ", "ヴォ": "ぼ", "ヴ": "ぶ"},
    **{"ゔぁ": "ば", "ゔぃ": "び", "ゔぇ": "べ", "ゔぉ": "ぼ", "ゔ": "ぶ"},
    **_KATAKANA,
}
"""What is written in more than one way, and the way that is compared. Longer ones come first."""

_LITTLE_WORDS = "the and of el la las los y de del le les l et d du des a as o os e da do das dos"
WORDS = {
    **dict.fromkeys(_LITTLE_WORDS.split(), ""),
    **{"st": "saint", "ste": "sainte", "rep": "republic", "dem": "democratic"},
    **{"n": "north", "s": "south"},
}
"""Words that may be left out, and those that may be cut short."""

_SPELLING = re.compile("|".join(SPELLINGS))
_ACCENTS_AND_POINTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7]")
_WORD = re.compile(r"[^\W_]+")


def spellings(name: str) -> list[list[str]]:
    """Split a name into folded words twice: as written, and with WORDS applied."""
    plain = _ACCENTS_AND_POINTS.sub("", normalize("NFKD", name).lower())
    plain = _SPELLING.sub(lambda found: SPELLINGS[found[0]], normalize("NFC", plain))
    written = _WORD.findall(plain)
    bare = [full for word in written if (full := WORDS.get(word, word))]
    return [words for words in (written, bare) if words]


def forms(name: str) -> set[str]:
    """Return the strings that a name is compared by. Two names match if they share one."""
    return {"".join(words) for words in spellings(name)}


def _endings(name: str) -> set[str]:
    """The name's forms from each of its words on, so that "Zealand" finds New Zealand."""
    return forms(name) | {
        "".join(words[start:])
        for words in spellings(name)
        for start, word in enumerate(words)
        if word not in WORDS
    }


@dataclass(frozen=True)
class NamedPlace:
    entry: Entry
    other_names: Sequence[str] = ()
    translations: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By language: the name that is shown, and then any others."""
    shape: str = ""
    """Its outline's id on the world map, if it has one."""

    def names(self, language: str) -> list[str]:
        """Return the names offered to a reader of `language`, the displayed one first."""
        return [*self.translations.get(language, ()), self.entry.text, *self.other_names]

    def name(self, language: str) -> str:
        return self.names(language)[0]

    @cached_property
    def forms(self) -> set[str]:
        """The forms of all its names, in every language."""
        translated = (name for names in self.translations.values() for name in names)
        return set().union(*map(forms, [self.entry.text, *self.other_names, *translated]))


class NameIndex:
    def __init__(self, places: Iterable[NamedPlace]) -> None:
        self.places = list(places)
        self._by_form: dict[str, dict[str, NamedPlace]] = defaultdict(dict)
        for place in self.places:
            for form in place.forms:
                self._by_form[form][place.entry.key] = place
        self._starts: dict[str, list[tuple[NamedPlace, set[str]]]] = {}

    def named(self, typed: str) -> list[NamedPlace]:
        """The places that have this whole name, in any language."""
        for words in spellings(typed):
            if found := self._by_form.get("".join(words)):
                return list(found.values())
        return []

    def starting(self, typed: str, language: str) -> list[NamedPlace]:
        """Find the places with a name that starts with `typed`.

        Only the reader's names count, or "Rome" would play Romania by its Portuguese name.
        """
        if language not in self._starts:
            self._starts[language] = [(place, _starts(place, language)) for place in self.places]
        beginnings = tuple(forms(typed))
        return [
            place
            for place, starts in self._starts[language]
            if any(start.startswith(beginnings) for start in starts)
        ]


def _starts(place: NamedPlace, language: str) -> set[str]:
    shown, *others = place.names(language)
    return _endings(shown).union(*map(forms, others))
