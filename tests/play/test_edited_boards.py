"""A guess is never marked against a board other than the one that its player saw."""

import threading
from datetime import date

import pytest
from django.db import transaction

from accounts.models import Player
from games import play, schedule
from games.models import Edition, Game, Puzzle
from games.rules.refusals import UnknownWord
from games.words import editing
from tests.lists import make_list
from tests.threads import at_once, is_waited_for, needs_row_locks
from tests.visitor import board

URL, TODAY = "/play/lesson/", date(2026, 6, 10)
OTHER_BOARDS = [("cat", ""), ("knoll", ""), ("cynic", "A doubter")]


@pytest.fixture
def lesson(classic):
    """Today is CRANE, with its C given. Blocking it deals the one other answer."""

    def lesson(other, clue=""):
        words = make_list("lesson", ["crane", other], also_accepts=classic.word_list)
        words.words.filter(key=other).update(clue=clue)
        edition = Edition.objects.create(slug="lesson", word_list=words, first_letter_given=True)
        return schedule.pin(edition, TODAY, ["crane"])

    return lesson


def block(puzzle):
    notes = []
    editing.set_role(puzzle.word_list.words.filter(key="crane"), "blocked", notes=notes)
    return notes


def first_guess(puzzle, word="candy"):
    try:
        return play.guess(Game(puzzle=puzzle), word, turn=0, enrol=Player.objects.create)
    except play.StaleTurn as stale:
        return stale


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(("other", "clue"), OTHER_BOARDS)
def test_an_open_page_is_shown_the_new_board_and_loses_no_try(lesson, guest, other, clue, htmx):
    puzzle = lesson(other, clue)
    action, fields = guest.form(URL)
    block(puzzle)
    reply = guest.send(action, fields | {"guess": "candy"}, htmx)
    assert (reply.status_code, Game.objects.count()) == (409, 0)
    assert "has just changed" in reply.text
    assert clue in reply.text
    assert board(guest.guess(other, URL)) == [f"{other} {'G' * len(other)}"]


def test_an_open_page_plays_on_if_the_new_board_looks_the_same(lesson, guest):
    puzzle = lesson("cynic")
    action, fields = guest.form(URL)
    block(puzzle)
    assert board(guest.send(action, fields | {"guess": "cynic"})) == ["cynic GGGGG"]


@pytest.mark.parametrize(("other", "clue"), OTHER_BOARDS)
def test_an_edit_between_reading_a_puzzle_and_starting_it_stops_the_guess(lesson, other, clue):
    puzzle = lesson(other, clue)
    block(puzzle)
    assert isinstance(first_guess(puzzle), play.StaleTurn)
    assert not Puzzle.objects.get().is_started


def test_a_guess_that_the_new_deal_refuses_starts_nothing(lesson):
    puzzle = lesson("cynic")
    block(puzzle)
    with pytest.raises(UnknownWord):
        first_guess(puzzle, "crane")
    assert not Puzzle.objects.get().is_started


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("attempt", range(3))
def test_of_an_edit_and_a_first_guess_that_race_one_sees_the_other(lesson, attempt):
    puzzle = lesson("cynic", "A doubter")
    notes, result = at_once(lambda action: action(puzzle), [block, first_guess])
    is_played = isinstance(result, play.Move)
    assert Puzzle.objects.get().answers[0][0] == ("crane" if is_played else "cynic")
    assert ("keeps the old word" in notes[-1]) == is_played == Game.objects.exists()


@needs_row_locks
@pytest.mark.django_db(transaction=True)
def test_a_first_guess_waits_for_an_edit_that_holds_its_day(lesson):
    puzzle, is_edited = lesson("cynic", "A doubter"), threading.Event()

    def edit():
        with transaction.atomic():
            block(puzzle)
            is_edited.set()
            return is_waited_for()

    def guess():
        is_edited.wait(30)
        return first_guess(puzzle)

    has_waited, result = at_once(lambda action: action(), [edit, guess])
    assert has_waited
    assert result.game.puzzle.deal.answers[0].clue == "A doubter"
    assert not Game.objects.exists()
