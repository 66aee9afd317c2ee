"""Finds rude words, in a guess and in free text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from games.rules.disguises import Reading, Trie, readings, unaccented

Words = frozenset[str]


@dataclass(frozen=True)
class RudeWords:
    """One language's lists, folded. docs/reference.md describes them."""

    words: Words = frozenset()
    local: Words = frozenset()
    anywhere: Words = frozenset()
    beside: Words = frozenset()
    prefixes: Words = frozenset()
    innocent: Words = frozenset()
    everyday: Words = frozenset()

    def has_key(self, key: str) -> bool:
        """Whether a guess in this language is rude. A guess has only letters, so no disguise."""
        if key in self._keys:
            return True
        return any(
            not _is_covered(key, *found.span(), self.innocent)
            for found in self._roots.finditer(key)
        )

    def has_word_in(self, reading: Reading, harmless: Words, *, is_local: bool) -> bool:
        """Whether some word consists only of rude words, `beside` words and `prefixes`."""
        text = reading.text
        # For each index that such parts reach: whether a rude one was among them.
        reached = defaultdict(set, {start: {False} for start in reading.starts})
        for start in range(len(text)):
            if not reached[start]:
                continue
            for part, end in self._part_trie.read(text, start):
                is_listed = part in self._rude or (is_local and part in self.local)
                if is_listed and _counts(text, start, end, harmless):
                    reached[end].add(True)
                elif part in self.beside:
                    reached[end] |= reached[start]
                elif part in self.prefixes and start in reading.starts:
                    reached[end].add(False)
        return any(True in reached[end] for end in reading.ends)

    @cached_property
    def _rude(self) -> Words:
        return self.words | self.anywhere

    @cached_property
    def _keys(self) -> Words:
        bare = self.words | self.local
        prefixed = {prefix + word for prefix in self.prefixes for word in bare}
        return bare | (prefixed - self.innocent)

    @cached_property
    def _roots(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self.anywhere))) or "(?!)")

    @cached_property
    def _part_trie(self) -> Trie:
        return Trie(self._rude | self.local | self.beside | self.prefixes)


class Filter:
    """Checks text against every language's lists, since a player may swear in any of them."""

    def __init__(self, lists: Mapping[str, RudeWords]) -> None:
        self.lists = lists
        roots = [root for each in lists.values() for root in each.anywhere]
        self._roots = Trie(roots, doubles=True)
        self._innocent = frozenset[str]().union(*(each.innocent for each in lists.values()))
        self._harmless = {code: self._innocent | each.everyday for code, each in lists.items()}

    def is_rude(self, text: str, language: str = "") -> bool:
        harmless = self._harmless.get(language, self._innocent)
        apart, together = readings(text)
        return self._has_root(apart.text, harmless) or any(
            words.has_word_in(reading, harmless, is_local=code == language)
            for reading in {apart, together}
            for code, words in self.lists.items()
        )

    def _has_root(self, text: str, harmless: Words) -> bool:
        """Whether one of `anywhere` is inside a word, or is cut in two by a space."""
        pairs = {first + second for first, second in pairwise(text.split())}
        return not pairs.isdisjoint(self._roots.words) or any(
            _counts(text, start, end, harmless)
            for start in range(len(text))
            for _, end in self._roots.read(text, start)
        )


def _counts(text: str, start: int, end: int, harmless: Words) -> bool:
    """Whether a match counts as rude: it has a letter, and is not inside a harmless word."""
    has_letter = any(character.isalpha() for character in text[start:end])
    return has_letter and not _is_covered(text, start, end, harmless)


def _is_covered(text: str, start: int, end: int, harmless: Iterable[str]) -> bool:
    """Whether this part of the text lies within a harmless word."""
    plain = "".join(map(unaccented, text))
    return any(
        word in spelling[max(0, end - len(word)) : start + len(word)]
        for spelling in {text, plain}
        for word in harmless
    )
