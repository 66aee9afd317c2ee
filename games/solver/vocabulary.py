"""The words of one length that the solver knows, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from games.solver.marks import Letters, Pieces, letters_of

Words = NDArray[np.intp]
"""Some of a vocabulary's words, as their indexes in rising order."""


class Known(NamedTuple):
    key: str
    is_answer: bool
    is_suggested: bool = True
    is_familiar: bool = True


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The solver's words, the most common first, so that the lower index wins a tie."""

    letters: Letters
    pieces: Pieces
    is_answer: NDArray[np.bool_]
    is_suggested: NDArray[np.bool_]
    rare: Words = field(default_factory=lambda: np.empty(0, np.intp))
    """The words that are not familiar."""

    @classmethod
    def of(cls, words: Sequence[Known], length: int) -> Self:
        letters = letters_of([word.key for word in words], length)
        return cls(
            letters,
            Pieces.of(letters),
            np.array([word.is_answer for word in words], bool),
            np.array([word.is_suggested for word in words], bool),
            np.flatnonzero([not word.is_familiar for word in words]),
        )

    @property
    def nbytes(self) -> int:
        arrays = self.letters, *self.pieces, self.is_answer, self.is_suggested, self.rare
        return sum(array.nbytes for array in arrays)

    def is_familiar(self, words: Words) -> NDArray[np.bool_]:
        return np.isin(words, self.rare, invert=True, kind="table")

    def key(self, index: int) -> str:
        return "".join(map(chr, self.letters[index]))

    def with_answer(self, key: str) -> "Vocabulary":
        """Return a copy in which this word is a possible answer. Other words keep their indexes."""
        [letters] = added = letters_of([key], len(key))
        alike = np.flatnonzero(self.letters[:, 0] == letters[0])
        found = alike[(self.letters[alike] == letters).all(axis=1)]
        if len(found):
            is_answer = self.is_answer.copy()
            is_answer[found] = True
            return replace(self, is_answer=is_answer)
        return Vocabulary(
            np.concatenate([self.letters, added]),
            self.pieces.followed_by(Pieces.of(added)),
            np.append(self.is_answer, True),
            np.append(self.is_suggested, True),
            self.rare,
        )
