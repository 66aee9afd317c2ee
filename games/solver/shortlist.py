"""Picks the guesses that are worth marking, where marking them all would take too long."""

import numpy as np
from numpy.typing import NDArray

from games.solver.marks import Letters, places_in
from games.solver.vocabulary import Vocabulary, Words

Promise = NDArray[np.float64]


def shortlist(
    vocabulary: Vocabulary, guesses: Words, possible: Words, field: Letters, size: int
) -> Words:
    """Pick the `size` most promising guesses.

    Up to a fifth of the list is reserved for possible answers, and another for familiar words.
    """
    if len(guesses) <= size:
        return guesses
    promise = _promise(vocabulary, field)
    is_chosen = np.zeros(len(promise), bool)
    is_chosen[_best(possible, promise, size // 5)] = True
    is_chosen[_best(guesses[vocabulary.is_familiar(guesses)], promise, size // 5)] = True
    others = guesses[~is_chosen[guesses]]
    is_chosen[_best(others, promise, size - int(is_chosen.sum()))] = True
    return np.flatnonzero(is_chosen)


def _promise(vocabulary: Vocabulary, field: Letters) -> Promise:
    """Estimate each word's worth, by how evenly its letters and their positions split the field."""
    pieces, bits = vocabulary.pieces, 1 << np.arange(field.shape[1], dtype=np.uint16)
    alphabet, which = np.unique(pieces.letter, return_inverse=True)
    places = places_in(field, alphabet)
    anywhere = _evenness((places != 0).mean(axis=1))
    in_position = _evenness(np.stack([(places & bit != 0).mean(axis=1) for bit in bits], axis=1))
    stands = pieces.places[:, None] & bits != 0
    whole = anywhere[which] + (in_position[which] * stands).sum(axis=1)
    share = whole / stands.sum(axis=1)  # a doubled letter's piece is met twice below
    promise = np.zeros(len(vocabulary.letters))
    for standing in pieces.in_word:
        promise += share.take(standing)
    return promise.round(9)


def _evenness(shares: Promise) -> Promise:
    return shares * (1 - shares)


def _best(words: Words, promise: Promise, size: int) -> Words:
    if len(words) <= size:
        return words
    theirs = promise[words]
    lowest = np.partition(theirs, -size)[-size]
    return np.concatenate([words[theirs > lowest], words[theirs == lowest]])[:size]
