from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import clues
from games.rules.alphabet import Alphabet
from games.rules.clues import Line, Trouble
from games.rules.marks import mark
from tests.rules.clue_vectors import VECTORS

ABC = Alphabet("abcd")
words = st.text("abc", min_size=4, max_size=4)
any_lines = st.tuples(words, st.text("GY-", min_size=4, max_size=4)).map(lambda row: Line(*row))
# D is never guessed, so it can fill any place that the marks leave open.
STRINGS = ["".join(letters) for letters in product("abcd", repeat=4)]


def fitting(lines):
    known = clues.gather(lines, 4)
    return {key for key in STRINGS if clues.fits(key, known)}


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector.rule)
def test_the_shared_vectors(vector):
    lines = [clues.read(typed, vector.alphabet) for typed in vector.lines]
    assert [word.text for word in vector.pool.suggest(lines)] == vector.left
    kind, numbers, subject = vector.trouble or (None, (), "")
    expected = kind and Trouble(kind, tuple(numbers), subject)
    assert clues.trouble(lines, vector.pool.length) == expected


@given(any_lines)
def test_a_written_line_reads_back(line):
    assert clues.read(clues.write(line.letters, line.marks), ABC)[:2] == line[:2]


@given(words, st.lists(words, max_size=3))
def test_a_real_games_marks_keep_exactly_the_words_that_would_earn_them(answer, guesses):
    lines = [Line(guess, mark(answer, guess)) for guess in guesses]
    alike = {key for key in STRINGS if all(mark(key, g) == mark(answer, g) for g in guesses)}
    assert fitting(lines) == alike


@given(any_lines, st.integers(0, 8))
def test_an_unfinished_line_rules_out_nothing_that_the_finished_one_keeps(line, typed):
    begun = clues.read(clues.write(line.letters, line.marks)[:typed], ABC)
    assert len(begun.letters) == 4 or fitting([begun]) >= fitting([line])


@given(st.lists(any_lines, min_size=1, max_size=4))
def test_a_contradiction_names_lines_that_nothing_fits_and_none_to_spare(lines):
    trouble = clues.trouble(lines, 4)
    assert bool(trouble) == (not fitting(lines))
    if trouble:
        blamed = [lines[number - 1] for number in trouble.lines]
        assert not fitting(blamed)
        assert all(fitting(blamed[:n] + blamed[n + 1 :]) for n in range(len(blamed)))


@pytest.mark.parametrize(
    ("frequency", "tier"), [(-1, 0), (2.4, 0), (2.5, 1), (4, 4), (5.5, 7), (float("inf"), 7)]
)
def test_a_tier_is_half_a_zipf_step(frequency, tier):
    assert clues.tier(frequency) == tier
