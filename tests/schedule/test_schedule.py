from datetime import date

import pytest
from django.core.management import CommandError, call_command

from games import cache, play, schedule
from games.models import Game, Puzzle, Word
from games.web.players import enrol
from tests.visitor import board


def answers():
    return {str(each.date): each.answers[0][0] for each in Puzzle.objects.order_by("date")}


def test_schedule_puzzles_deals_the_open_dates_and_those_ahead_once(classic):
    call_command("schedule_puzzles", days=3)
    dealt = answers()
    assert list(dealt) == [f"2026-06-{day}" for day in range(10, 15)]
    assert len(set(dealt.values())) == 5
    call_command("schedule_puzzles", days=3)
    assert answers() == dealt


def test_an_edition_without_answers_says_so(classic, guest):
    Word.objects.update(role="guess")
    with pytest.raises(CommandError, match="no answers with 5 letters"):
        call_command("schedule_puzzles")
    assert guest.get("/play/classic/").status_code == 404


def test_set_puzzle_takes_any_word_that_is_a_guess(classic, guest):
    guest.get("/")
    guest.guess("xxxxx")
    call_command("set_puzzle", "classic", "2026-06-10", "GEESE")
    assert board(guest.guess("geese")) == ["geese GGGGG"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("nope 2026-06-10 crane", "no edition 'nope'"),
        ("classic 10/06/2026 crane", "YYYY-MM-DD"),
        ("classic 2025-12-31 crane", "begins on 2026-01-01"),
        ("classic 2026-06-10 xxxxx", "not a word that Classic accepts"),
        ("classic 2026-06-10 cat", "has 3 letters"),
        ("classic 2026-06-10 cr4ne", "not a letter"),
        ("classic 2026-06-10 crane knoll", "takes 1 word"),
    ],
)
def test_set_puzzle_names_the_cause(classic, arguments, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("set_puzzle", *arguments.split())


def test_a_puzzle_cannot_be_pinned_once_guessed_on(puzzle, guest):
    guest.play("crane")
    with pytest.raises(CommandError, match="already played"):
        call_command("set_puzzle", "classic", "2026-06-10", "knoll")
    assert answers() == {"2026-06-10": "cynic"}


def test_a_first_guess_is_marked_against_a_word_pinned_a_moment_before(puzzle, pin, rf):
    request = rf.post("/")
    request.session = {}
    pin("knoll")
    move = play.guess(Game(puzzle=puzzle), "knoll", turn=0, enrol=lambda: enrol(request, None))
    assert move.game.outcome == "won"


def test_pinning_a_word_takes_it_off_other_coming_days(classic, pin):
    schedule.deal_ahead(classic, 3)
    word = answers()["2026-06-14"]
    pin(word)
    assert list(answers().values()).count(word) == 1


def test_a_change_of_pool_leaves_only_pinned_days_alone(classic, pin):
    pin("knoll", "2026-06-13")
    schedule.deal_ahead(classic, 3)
    Word.objects.answers().delete()
    Word.objects.filter(key="geese").update(role="answer")
    schedule.follow_words(classic.word_list)
    assert answers() == dict.fromkeys(answers(), "geese") | {"2026-06-13": "knoll"}
    assert len(answers()) == 5


def test_an_answer_removed_from_its_list_can_still_be_played(puzzle, guest):
    Word.objects.get(key="cynic").delete()
    cache.clear_all()
    assert board(guest.guess("cynic")) == ["cynic GGGGG"]


def test_an_inactive_edition_has_no_puzzles(classic, puzzle):
    classic.is_active = False
    classic.save()
    assert schedule.open_daily("classic", date(2026, 6, 10)) is None


def test_schedule_puzzles_refuses_a_negative_number_of_days(classic):
    with pytest.raises(CommandError, match="from 0 to"):
        call_command("schedule_puzzles", days=-1)


def test_emptying_a_pool_withdraws_the_unopened_days_and_keeps_the_open_ones(classic):
    schedule.deal_ahead(classic, 3)
    Word.objects.update(role="guess")
    schedule.follow_words(classic.word_list)
    assert list(answers()) == ["2026-06-10", "2026-06-11"]
