"""Holds the solver's arrays to the rules that games are played by."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from games.rules import hard_mode
from games.rules.marks import mark
from games.rules.refusals import Refusal
from games.solver.marks import Pieces, code_of, letters_of, mark_all
from games.solver.position import Position
from games.solver.vocabulary import Known, Vocabulary

KANA = "".join(map(chr, range(0x3041, 0x3097)))


@st.composite
def word_lists(draw):
    """Small alphabets, so that letters repeat."""
    length = draw(st.integers(3, 12))
    alphabet = draw(st.sampled_from(["ab", "abcd", "אבגדה", "ñz𐐷", KANA]))
    word = st.text(alphabet, min_size=length, max_size=length)
    return draw(st.lists(word, min_size=2, max_size=12, unique=True))


@given(word_lists())
def test_every_pair_is_marked_as_the_rules_mark_it(words):
    letters, chosen = letters_of(words, len(words[0])), np.arange(0, len(words), 2)
    assert mark_all(Pieces.of(letters).of_words(chosen), letters).tolist() == [
        [code_of(mark(answer, guess)) for answer in words] for guess in words[::2]
    ]


@given(word_lists())
def test_the_field_and_the_legal_guesses_are_those_of_the_rules(words):
    answer, known = words[-1], [Known(word, True) for word in words[:-1]]
    vocabulary = Vocabulary.of(known, len(answer)).with_answer(answer)
    position, rows = Position.first(vocabulary, 6, hard=True), []

    def is_legal(word):
        try:
            hard_mode.check(word, rows)
        except Refusal:
            return False
        return True

    for guess in words[:2]:
        rows.append((guess, mark(answer, guess)))
        position = position.after(*rows[-1])
        possible = [word for word in words if all(mark(word, row[0]) == row[1] for row in rows)]
        assert [words[index] for index in position.field] == possible
        assert [words[index] for index in position.legal] == list(filter(is_legal, words))
