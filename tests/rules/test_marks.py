from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import hard_mode
from games.rules.marks import best_marks, is_solved, letters_found, mark
from games.rules.refusals import LetterLeftOut, LetterMoved

words = st.text("abcd", min_size=5, max_size=5)


@pytest.mark.parametrize(
    ("answer", "guess", "marks"),
    [
        ("those", "geese", "---GG"),
        ("mania", "india", "-Y-GG"),
        ("float", "balsa", "-YY--"),
        ("sound", "tools", "-G--Y"),
        ("cynic", "cecum", "G-Y--"),
        ("knoll", "alley", "-YY--"),
    ],
)
def test_doubled_letters_light_up_only_as_often_as_the_answer_has_them(answer, guess, marks):
    assert mark(answer, guess) == marks


@given(words, words)
def test_a_letter_is_correct_exactly_where_it_matches(answer, guess):
    marks = mark(answer, guess)
    assert [got == "G" for got in marks] == [a == b for a, b in zip(answer, guess, strict=True)]
    assert is_solved(marks) == (answer == guess)


@given(words, words)
def test_the_lit_letters_are_those_that_both_words_have(answer, guess):
    assert letters_found(guess, mark(answer, guess)) == Counter(answer) & Counter(guess)


@given(words, words)
def test_spare_copies_are_marked_from_the_left(answer, guess):
    marks = mark(answer, guess)
    for letter in set(guess):
        own = "".join(got for each, got in zip(guess, marks, strict=True) if each == letter)
        assert "-Y" not in own.replace("G", "")


def test_a_key_never_goes_down():
    rows = [(guess, mark("shake", guess)) for guess in ["shows", "boost"]]
    assert best_marks(rows[:1])["s"] == best_marks(rows)["s"] == "G"


@given(words, st.lists(words, max_size=5))
def test_hard_mode_always_allows_the_answer(answer, guesses):
    assert hard_mode.check(answer, [(guess, mark(answer, guess)) for guess in guesses]) is None


def test_hard_mode_counts_doubled_letters():
    with pytest.raises(LetterLeftOut) as refusal:
        hard_mode.check("candy", [("cecum", "G-Y--")])
    assert refusal.value == LetterLeftOut("c", 2)


def test_hard_mode_lets_a_present_letter_stay_and_an_absent_one_return():
    rows = [("alley", "-YY--")]
    assert hard_mode.check("balls", rows) is None
    with pytest.raises(LetterLeftOut):
        hard_mode.check("slows", rows)


def test_hard_mode_keeps_correct_letters_in_place():
    with pytest.raises(LetterMoved) as refusal:
        hard_mode.check("shows", [("geese", "---GG")])
    assert refusal.value == LetterMoved("s", 4)
