"""A class and its teacher, all at once."""

import contextlib

import pytest

from games.models import Hint, Pupil
from games.sets import editing, hints, pupils
from tests.sets.conftest import Tablet, entries
from tests.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)

CHANGES = {
    "delete": editing.delete,
    "clear": editing.clear_results,
    "remove": lambda word_set: pupils.remove(word_set.pupils.get(name="Ada")),
    "edit": lambda word_set: editing.edit(word_set, words=entries("ox"), tries=1),
}


def test_pins_sent_at_once_are_counted_one_by_one(word_set):
    pupils.join(word_set, "Sam")

    def try_pin(pin):
        with contextlib.suppress(pupils.WrongPin, pupils.PupilIsLocked):
            pupils.come_back(word_set, "Sam", pin)

    at_once(try_pin, [f"000{digit}" for digit in range(8)])
    assert Pupil.objects.get().wrong_pins == pupils.FREE_TRIES


def test_namesakes_who_join_at_once_are_told_apart(word_set):
    joined = at_once(lambda name: pupils.join(word_set, name), ["Sam"] * 3)
    assert sorted(pupil.label for pupil in joined) == ["Sam", "Sam 2", "Sam 3"]


def test_two_taps_on_hint_give_one_letter(word_set):
    sam, puzzle = pupils.join(word_set, "Sam"), word_set.current_words()[0].puzzle
    assert at_once(lambda after: hints.give(sam, puzzle, after=after), [0, 0]) == [0, 0]
    assert Hint.objects.count() == 1


@pytest.mark.parametrize("change", CHANGES)
def test_the_owners_change_crosses_a_guess_a_hint_and_a_join_without_an_error(word_set, change):
    ada, ben, cy = (Tablet(word_set) for _ in range(3))
    ada.enter("Ada")
    ben.enter("Ben")
    (action, fields), bens_board = ada.form(ada.board_url), ben.board_url
    actions = [
        lambda: ada.send(action, fields | {"guess": "because"}),
        lambda: ben.send(bens_board, {"hint": 0}),
        lambda: cy.enter("Cy"),
        lambda: CHANGES[change](word_set),
    ]
    *replies, _changed = at_once(lambda action: action(), actions)
    assert {reply.status_code for reply in replies} <= {200, 404, 409}
