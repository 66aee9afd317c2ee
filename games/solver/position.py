"""What is known at one point of a game, and the best guess there."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import NamedTuple, Self

import numpy as np

from games.rules.marks import CORRECT, letters_found
from games.solver.costs import Costs, costs, least_cost
from games.solver.marks import Codes, Letters, code_of, mark_all, mark_one
from games.solver.shortlist import shortlist
from games.solver.vocabulary import Vocabulary, Words

PAIRS = 500_000
"""How many pairs of a guess and an answer are marked to choose one guess."""
USUAL_TRIES, USUAL_WORDS = 6, 20_000
"""A longer game, or a larger vocabulary, gets fewer pairs for each guess, to take no longer."""
SAMPLE = 3000
"""Costs are estimated from at most this many of the possible answers."""
NEARLY = 0.08
"""How much more than the cheapest guess a familiar word may cost, and still be the best.

A larger allowance names fewer rare words, but risks a seventh guess in the benchmark.
"""


class Choice(NamedTuple):
    """Three good guesses, as indexes into the vocabulary."""

    best: int
    cheapest: int
    """The guess with the lowest cost. It differs from `best` if it is rare and barely cheaper."""
    familiar: int
    """The cheapest word that people know, however much cheaper a rare one is."""


@dataclass(frozen=True, eq=False)
class Position:
    vocabulary: Vocabulary
    field: Words
    legal: Words
    """The guesses that the rules allow and that may be suggested."""
    tries_left: int
    is_hard: bool
    pairs: int

    @classmethod
    def first(cls, vocabulary: Vocabulary, tries: int, *, hard: bool = False) -> Self:
        field, legal = np.flatnonzero(vocabulary.is_answer), np.flatnonzero(vocabulary.is_suggested)
        pairs = PAIRS * USUAL_TRIES // max(tries, USUAL_TRIES)
        pairs //= 3 if len(legal) > USUAL_WORDS else 1
        return cls(vocabulary, field, legal, tries, hard, pairs)

    def after(self, guess: str, marks: str) -> Self:
        return replace(
            self,
            field=self.field[self.outcomes(guess) == code_of(marks)],
            legal=self._still_legal(guess, marks) if self.is_hard else self.legal,
            tries_left=self.tries_left - 1,
        )

    def outcomes(self, guess: str) -> Codes:
        """Return the guess's marks against each answer of the field."""
        return mark_one(guess, self.vocabulary.letters.take(self.field, axis=0))

    @cached_property
    def sample(self) -> Letters:
        """The answers that costs are reckoned on."""
        return self.vocabulary.letters.take(self.field[:: ceil(len(self.field) / SAMPLE)], axis=0)

    def cost(self, guess: str) -> float:
        return float(costs(mark_one(guess, self.sample)[None], len(guess))[0])

    def best_guess(self, pairs: int | None = None) -> int:
        return self.choose(pairs).best

    def choose(self, pairs: int | None = None) -> Choice:
        """Find the best guess: the cheapest familiar word, unless a rare one is much cheaper."""
        possible = self.field[self.vocabulary.is_suggested[self.field]]
        if not len(possible):  # the game has to end, though its last word may not be named
            possible = self.field
        if self.tries_left == 1 or len(self.field) <= 2:
            return _only(possible[0])
        sample = self.sample
        room = (pairs or self.pairs) // len(sample)
        if len(possible) <= room // 5:  # a cheap look, which settles most small fields
            perfect = possible[self._costs(possible, sample) <= least_cost(len(sample))]
            if len(perfect):
                return _only(perfect[0])
        is_allowed = np.zeros(len(self.vocabulary.letters), bool)
        is_allowed[self.legal] = is_allowed[possible] = True
        guesses = shortlist(self.vocabulary, np.flatnonzero(is_allowed), possible, sample, room)
        found = self._costs(guesses, sample)
        cheapest = _cheapest(guesses, found, possible)
        is_familiar = self.vocabulary.is_familiar(guesses) | np.isin(guesses, possible)
        if not is_familiar.any():
            return _only(cheapest)
        familiar = _cheapest(guesses[is_familiar], found[is_familiar], possible)
        will_do = found[is_familiar].min() <= found.min() + NEARLY
        return Choice(familiar if will_do else cheapest, cheapest, familiar)

    def _costs(self, guesses: Words, answers: Letters) -> Costs:
        """Return each guess's cost, working in batches so that memory use stays bounded."""
        pieces, length = self.vocabulary.pieces, answers.shape[1]
        batches = np.array_split(guesses, ceil(len(guesses) * len(answers) / PAIRS))
        return np.concatenate(
            [costs(mark_all(pieces.of_words(batch), answers), length) for batch in batches]
        )

    def _still_legal(self, guess: str, marks: str) -> Words:
        """Return the guesses that hard mode still allows, as in `games.rules.hard_mode`."""
        legal, letters = self.legal, self.vocabulary.letters
        for index, letter in enumerate(guess):
            if marks[index] == CORRECT:
                legal = legal[letters[legal, index] == ord(letter)]
        for letter, count in letters_found(guess, marks).items():
            legal = legal[(letters.take(legal, axis=0) == ord(letter)).sum(axis=1) >= count]
        return legal


def _only(word: int) -> Choice:
    return Choice(int(word), int(word), int(word))


def _cheapest(guesses: Words, found: Costs, possible: Words) -> int:
    """Return the cheapest guess. A tie goes to a possible answer, then to the commonest word."""
    equals = guesses[found == found.min()]
    return int(equals[np.isin(equals, possible).argmax()])
