from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from games.rules import referee
from games.rules.marks import mark
from games.rules.modes import MODES
from games.rules.state import Deal, Entry

words = st.text("abcd", min_size=4, max_size=4)
adversary = MODES["adversary"]


def play(candidates, guesses):
    deal, turns = Deal("adversary", 4, 1, 12, tuple(Entry(w, w) for w in candidates)), []
    for guess in guesses:
        turns.append(referee.take_turn(deal, turns, Entry(guess, guess), hard=False))
    return deal, turns


@given(st.lists(words, min_size=1, unique=True), st.lists(words, max_size=8, unique=True))
def test_it_never_contradicts_a_mark_and_keeps_the_most_alive(candidates, guesses):
    deal, turns = play(candidates, guesses)
    [survivor] = adversary.reveal(deal, turns)
    alive = candidates
    for turn in turns:
        assert mark(survivor.key, turn.guess) == turn.replies[0]
        most = max(Counter(mark(word, turn.guess) for word in alive).values())
        alive = [word for word in alive if mark(word, turn.guess) == turn.replies[0]]
        assert len(alive) == most
    assert adversary.remaining(deal, turns) == len(alive)
    assert play(candidates[::-1], guesses)[1] == turns


def test_ties_go_to_the_fewest_correct_and_then_the_fewest_present():
    assert play(["abcd", "azzz", "bazz", "zazz"], ["abcd"])[1][0].replies == ("Y---",)
