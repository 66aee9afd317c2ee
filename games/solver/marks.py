"""`games.rules.marks.mark`, for many guesses against many answers at once.

A *piece* is one letter of a guess with the positions that it fills: GEESE is G at 1, E at 2, 3 and
5, and S at 4. A piece's marks do not depend on the rest of the guess, and thousands of guesses
share a few hundred pieces. So only the pieces are marked, and a guess's marks are their union.

A set of positions is stored as bits, in the arrays called `places`. A *code* is a row of marks as
one number: the correct positions in the low bits, and the present ones above them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.marks import CORRECT, PRESENT

MAX_POSITIONS = 16
"""The number of bits in a set of positions, and so the length of the longest word."""

Letters = NDArray[np.uint32]
"""A row of code points for each word."""
Codes = NDArray[np.uint32]


def letters_of(keys: Sequence[str], length: int) -> Letters:
    return np.frombuffer("".join(keys).encode("utf-32-le"), "<u4").reshape(-1, length)


def code_of(marks: str) -> int:
    bits = {CORRECT: 1, PRESENT: 1 << MAX_POSITIONS}
    return sum(bits.get(mark, 0) << position for position, mark in enumerate(marks))


class Pieces(NamedTuple):
    """The distinct pieces of many words: each one's letter, and the positions that it fills."""

    letter: NDArray[np.uint32]
    places: NDArray[np.uint16]
    in_word: NDArray[np.int32]
    """For each position (a row) and each word (a column), the piece that stands there."""

    @classmethod
    def of(cls, words: Letters) -> "Pieces":
        columns = np.ascontiguousarray(words.T)
        places = np.zeros(columns.shape, np.uint16)
        for position, column in enumerate(columns):
            places |= (columns == column).astype(np.uint16) << position
        alphabet = np.unique(columns)
        names = np.searchsorted(alphabet, columns).astype(np.uint32) << MAX_POSITIONS | places
        distinct = np.unique(names)
        in_word = np.searchsorted(distinct, names).astype(np.int32)
        return cls(alphabet[distinct >> MAX_POSITIONS], distinct.astype(np.uint16), in_word)

    def followed_by(self, others: "Pieces") -> "Pieces":
        return Pieces(
            np.concatenate([self.letter, others.letter]),
            np.concatenate([self.places, others.places]),
            np.concatenate([self.in_word, others.in_word + len(self.letter)], axis=1),
        )

    def of_words(self, words: NDArray[np.intp]) -> "Pieces":
        """Return only the pieces of the words with these indexes."""
        in_word = self.in_word.take(words, axis=1)
        is_used = np.zeros(len(self.letter), bool)
        is_used[in_word] = True
        renumbered = np.cumsum(is_used, dtype=np.int32) - 1
        return Pieces(self.letter[is_used], self.places[is_used], renumbered.take(in_word))


def places_in(answers: Letters, letters: NDArray[np.uint32]) -> NDArray[np.uint16]:
    """Return the positions of each letter (a row) in each answer (a column), as bits."""
    places = np.zeros((len(letters), len(answers)), np.uint16)
    for position, column in enumerate(np.ascontiguousarray(answers.T)):
        places |= (letters[:, None] == column).astype(np.uint16) << position
    return places


def mark_all(guesses: Pieces, answers: Letters) -> Codes:
    """Mark every guess (a row) against every answer (a column)."""
    alphabet, which = np.unique(guesses.letter, return_inverse=True)
    wanted, played = places_in(answers, alphabet)[which], guesses.places[:, None]
    correct = wanted & played
    unclaimed, misplaced = wanted ^ correct, played ^ correct
    present = np.zeros_like(correct)
    while (leftmost := (misplaced & -misplaced) * (unclaimed != 0)).any():
        present |= leftmost
        misplaced ^= leftmost
        unclaimed &= unclaimed - 1
    marked = present.astype(np.uint32) << MAX_POSITIONS | correct
    codes: Codes = marked.take(guesses.in_word[0], axis=0)
    for pieces in guesses.in_word[1:]:
        codes |= marked.take(pieces, axis=0)
    return codes


def mark_one(guess: str, answers: Letters) -> Codes:
    places = dict.fromkeys(map(ord, guess), 0)
    for position, letter in enumerate(guess):
        places[ord(letter)] |= 1 << position
    pieces = Pieces(
        np.array(list(places), np.uint32),
        np.array(list(places.values()), np.uint16),
        np.arange(len(places), dtype=np.int32)[:, None],  # a union needs each only once
    )
    codes: Codes = mark_all(pieces, answers)[0]
    return codes
