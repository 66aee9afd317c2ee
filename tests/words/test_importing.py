"""What an import writes, whatever file it read."""

import pytest
from django.db import connection

from games.models import RemovedWord, Word
from games.words import importing, store
from games.words.files.reader import Reading
from games.words.files.rows import Listing
from tests.lists import make_list

pytestmark = pytest.mark.django_db


def reading(*words, **fields):
    return Reading(words={word: Listing(1, word, word, **fields) for word in words})


@pytest.fixture
def mine():
    word_list = make_list("mine", ["crane", "shake"], ["float", "knoll"])
    word_list.words.filter(key="knoll").update(role="blocked", edited=False)
    return word_list


def keys(word_list):
    return set(word_list.words.values_list("key", flat=True))


def test_words_that_the_file_lacks_are_counted_and_stay(mine):
    plan = importing.carry_out(mine, reading("crane", "mochi"))
    assert [row.key for row in plan.missing] == ["shake", "float"]
    assert keys(mine) == {"crane", "shake", "float", "knoll", "mochi"}


def test_replacing_removes_them_for_good_but_keeps_every_block(mine, followed):
    plan = importing.carry_out(mine, reading("crane"), replace=True)
    assert plan.summary.endswith("0 rejected, 2 removed")
    assert (keys(mine), followed) == ({"crane", "knoll"}, ["mine"])
    assert set(RemovedWord.objects.values_list("key", flat=True)) == {"shake", "float"}


def test_a_row_can_say_everything_that_a_word_holds(mine):
    said = {"is_suggested": False, "latitude": -1.5, "longitude": 0.0, "stands_for": "crane"}
    importing.carry_out(mine, reading("mochi", clue='a "b"\n€😀', **said))
    importing.carry_out(mine, reading("mochi", frequency=2))
    stored = Word.objects.values(*said, "clue", "frequency", "length").get(key="mochi")
    assert stored == said | {"clue": 'a "b"\n€😀', "frequency": 2, "length": 5}


@pytest.mark.parametrize(("replace", "is_noted"), [(False, False), (True, True)])
def test_another_name_for_a_word_that_the_list_will_lack_is_noted(mine, replace, is_noted):
    plan = importing.preview(mine, reading("mochi", stands_for="crane"), replace=replace)
    assert ("not in the list: mochi" in " ".join(plan.notes)) == is_noted


@pytest.mark.django_db(transaction=True)
def test_an_import_plans_unlocked_and_again_if_a_word_is_blocked_meanwhile(mine, monkeypatch):
    read_rows, in_transaction = store.read_rows, []

    def read_then_block(word_list):
        in_transaction.append(connection.in_atomic_block)
        rows = read_rows(word_list)
        mine.words.filter(key="crane", role="answer").update(role="blocked")
        return rows

    monkeypatch.setattr(store, "read_rows", read_then_block)
    plan = importing.carry_out(mine, reading("crane", role="guess"))
    assert (in_transaction, plan.still_blocked) == ([False, False], 1)
    assert Word.objects.get(key="crane").role == "blocked"
