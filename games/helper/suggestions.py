"""The words that the helper suggests: an edition's pool, with no regard to its schedule."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games import cache, decency
from games.models import Edition
from games.models.site import current_site
from games.models.words import WordQuerySet
from games.rules import clues
from games.rules.alphabet import Alphabet
from games.rules.clues import Candidate, Line
from games.rules.marks import CORRECT, PRESENT, is_solved, mark
from games.rules.modes import MODES

_MOST_SHARED = 30
_PLAIN = Alphabet("")


@dataclass(frozen=True)
class Pool:
    """The words of one length that may be suggested, in the order of their keys."""

    length: int
    words: tuple[Candidate, ...]
    alphabet: Alphabet = _PLAIN

    def suggest(self, lines: Sequence[Line]) -> list[Candidate]:
        known = clues.gather(lines, self.length)
        if not known:
            return self._openers
        return clues.rank([word for word in self.words if clues.fits(word.key, known)])

    @cached_property
    def demo(self) -> list[str]:
        """Return the two lines of the Example button.

        Where possible, they show both a correct and a present letter, and leave some words to list.
        """
        lines, words = list[str](), self._openers
        while words and len(lines) < 2:
            guess, groups = words[0], defaultdict(list)
            for word in words:
                groups[mark(word.key, guess.key)].append(word)
            marks = max(
                groups,
                key=lambda m: (not is_solved(m), CORRECT in m and PRESENT in m, len(groups[m])),
            )
            lines.append(clues.write(self.alphabet.tiles(guess.key, guess.text), marks))
            words = [] if is_solved(marks) else clues.rank(sorted(groups[marks]))
        return lines

    @cached_property
    def widest(self) -> int:
        """The most characters in a word, which long letters make more than its length."""
        return max([self.length, *(len(word.text) for word in self.words)])

    @cached_property
    def packed(self) -> bytes:
        """Encode the words compactly, for `unpack` in helper-clues.js.

        First comes a digit for each word's tier. Then each word begins with a control character,
        whose code is 1 plus the number of characters that it shares with the word before.
        """
        parts, before = [str(word.tier) for word in self.words], ""
        for word in self.words:
            shared = max(n for n in range(_MOST_SHARED + 1) if word.text[:n] == before[:n])
            parts.append(chr(1 + shared) + word.text[shared:])
            before = word.text
        return "".join(parts).encode()

    @cached_property
    def stamp(self) -> str:
        """A hash of the words, for their URL. A list's version could recur after a restore."""
        return hashlib.sha256(self.packed).hexdigest()[:12]

    @cached_property
    def _openers(self) -> list[Candidate]:
        return clues.rank(self.words)


def is_offered(edition: Edition) -> bool:
    return (
        edition.is_active
        and edition.has_helper
        and edition.word_list.is_public
        and MODES[edition.mode].layout == "tiles"
    )


def lengths(edition: Edition) -> dict[int, int]:
    """Count the words of each length, shortest first. The result is never empty."""
    return dict(sorted(_suggestible(edition).by_length().items())) or {edition.min_length: 0}


def _pool_key(edition: Edition, length: int) -> tuple[object, ...]:
    version = edition.word_list.version, current_site().family_safe
    return edition.word_list_id, version, edition.mode, length


@cache.cached(size=16, seconds=cache.DAY_SECONDS, key=_pool_key)
def pool(edition: Edition, length: int) -> Pool:
    rows = _suggestible(edition).filter(length=length).values_list("key", "text", "frequency")
    words = sorted(
        Candidate(word, text, clues.tier(frequency))
        for word, text, frequency in rows
        if not decency.refuses_word(word, edition.word_list.language)
        and not edition.word_list.alphabet.is_phrase(text)
    )
    return Pool(length, tuple(words), edition.word_list.alphabet)


def _suggestible(edition: Edition) -> WordQuerySet:
    return edition.pool().filter(is_suggested=True)
