from datetime import date, timedelta
from itertools import product

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import cache, housekeeping, schedule
from games.models import Edition, Puzzle, Word
from games.schedule.plans import PlanError, PlannedDay, check_plan, store_plan
from tests.visitor import board

TODAY, COMING = date(2026, 6, 10), date(2026, 6, 20)
TEXTS = ("A small hill", "Seen on our walk.", "https://example.com/walk")


def stored(day=COMING):
    return PlannedDay.of(Puzzle.objects.get(date=day))


def labels(days):
    return [[warning.label for warning in day.warnings] for day in days]


def test_checking_stores_nothing_and_a_stored_plan_is_then_unchanged(classic):
    plan = [PlannedDay(COMING, ["Knoll"], *TEXTS)]
    assert check_plan(classic, plan)[0].is_changed
    assert not Puzzle.objects.exists()
    store_plan(classic, plan)
    assert stored() == PlannedDay(COMING, ["knoll"], *TEXTS)
    assert not store_plan(classic, plan)[0].is_changed


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"date": TODAY}, "more than once"),
        ({"date": date(2025, 1, 1)}, "begins on"),
        ({"date": date(9999, 12, 31)}, "ten years"),
        ({"words": []}, "takes 1 word"),
        ({"words": ["--"]}, "no letters"),
        ({"words": ["cat"]}, "has 3 letters"),
        ({"words": ["geese"]}, "blocked"),
        ({"link": "javascript:alert(1)"}, "begins with https://"),
        ({"link": "ftp://example.com/"}, "begins with https://"),
        ({"note": "x" * 301}, "301 characters"),
        ({"clue": "a\0b"}, "Null characters"),
    ],
)
def test_one_bad_day_stores_none(classic, fields, reason):
    Word.objects.filter(key="geese").update(role="blocked")
    bad = PlannedDay(**{"date": COMING, "words": ["knoll"]} | fields)
    with pytest.raises(PlanError, match=reason):
        store_plan(classic, [PlannedDay(TODAY, ["cynic"]), bad])
    assert not Puzzle.objects.exists()


def test_a_played_day_may_be_in_a_plan_only_as_it_is(classic, guest):
    store_plan(classic, [PlannedDay(TODAY, ["knoll"], *TEXTS)])
    guest.play("crane")
    assert not store_plan(classic, [PlannedDay(TODAY, ["KNOLL"], *TEXTS)])[0].is_changed
    for fields in [{"words": ["cynic"]}, {"clue": ""}, {"note": "New"}, {"link": ""}]:
        with pytest.raises(PlanError, match="already played"):
            store_plan(classic, [PlannedDay(**{"date": TODAY, "words": ["knoll"]} | fields)])
    store_plan(classic, [PlannedDay(TODAY, ["knoll"], note="New")], corrects_notes=True)
    assert stored(TODAY).note == "New"


def test_a_word_that_no_list_has_can_be_planned_and_won(classic, guest):
    assert labels(store_plan(classic, [PlannedDay(TODAY, ["Zorbs"])])) == [["Not in the list"]]
    assert board(guest.guess("zorbs")) == ["zorbs GGGGG"]


def test_a_repeat_within_the_plan_or_of_a_nearby_day_is_warned_of(classic, pin):
    pin("cynic"), pin("shake", "2026-01-01")
    words = {0: "cynic", 1: "shake", 2: "knoll", 300: "knoll"}
    plan = [PlannedDay(COMING + timedelta(days), [word]) for days, word in words.items()]
    assert labels(check_plan(classic, plan)) == [["Repeat"], [], ["Repeat"], ["Repeat"]]


def test_set_puzzle_warns_of_a_repeat_a_rude_word_and_a_clue_that_stays(classic, capsys):
    Word.objects.create(word_list=classic.word_list, text="bitch", role="guess")
    store_plan(classic, [PlannedDay(TODAY, ["bitch"]), PlannedDay(COMING, ["knoll"], "A hill")])
    call_command("set_puzzle", "classic", str(COMING), "bitch")
    warnings = capsys.readouterr().err
    assert all(each in warnings for each in ["rude", "also the word on a nearby", "keeps the clue"])


def test_a_year_takes_as_many_queries_as_a_week(classic):
    words = ["".join(letters) for letters in product("bcdfg", repeat=5)]
    counts = []
    for days in [7, 365]:
        Puzzle.objects.all().delete()
        schedule.deal_ahead(classic, 3)
        Puzzle.objects.filter(date="2026-06-12").update(answers=[[words[0], words[0], ""]])
        first = date(2026, 6, 13)
        plan = [PlannedDay(first + timedelta(n), [words[n]], *TEXTS) for n in range(days)]
        with CaptureQueriesContext(connection) as queries:
            store_plan(classic, plan)
        counts.append(len(queries))
        assert Puzzle.objects.filter(is_pinned=True, note=TEXTS[1]).count() == days
        assert stored(date(2026, 6, 12)).words != [words[0]]
    assert counts[0] == counts[1]


def edit_edition(classic, **fields):
    Edition.objects.update(**fields)
    schedule.follow_rules(classic)


def edit_words(classic, words, **fields):
    words.update(**fields)
    schedule.follow_words(classic.word_list)


@pytest.mark.parametrize(
    ("edit", "clues"),
    [
        (lambda e: edit_edition(e, tries=8), [TEXTS[0]]),
        (lambda e: edit_edition(e, first_date="2026-07-01"), [TEXTS[0]]),
        (lambda e: edit_edition(e, min_length=9, max_length=9), [TEXTS[0]]),
        (lambda e: edit_edition(e, boards=2), []),
        (lambda e: edit_words(e, Word.objects.all(), clue="The list's"), [TEXTS[0]]),
        (lambda e: edit_words(e, Word.objects.all(), role="blocked"), [TEXTS[0]]),
        (lambda e: edit_words(e, Word.objects.filter(key="knoll"), role="blocked"), []),
        (lambda e: schedule.deal_again(e, COMING), []),
        (lambda e: housekeeping.deal_days(), [TEXTS[0]]),
    ],
)
def test_no_edit_loses_a_days_texts_and_a_random_word_never_wears_them(classic, edit, clues):
    store_plan(classic, [PlannedDay(COMING, ["knoll"], *TEXTS)])
    edit(classic)
    puzzle = Puzzle.objects.get(date=COMING)
    assert (puzzle.clue, puzzle.note, puzzle.link) == TEXTS
    assert puzzle.clues == clues


def test_new_rules_keep_a_planned_word_that_no_list_has(classic):
    store_plan(classic, [PlannedDay(COMING, ["zorbs"])])
    edit_edition(classic, tries=8)
    assert (stored().words, Puzzle.objects.get().tries) == (["zorbs"], 8)


def test_a_planned_day_before_the_first_date_cannot_be_played(classic, puzzle, guest):
    edit_edition(classic, first_date="2026-07-01")
    cache.clear_all()
    assert guest.get("/play/classic/2026-06-10/").status_code == 404


@pytest.mark.parametrize(("clue", "count"), [("A Knoll is a hill", 1), ("Knollys’s hill", 0)])
def test_a_clue_that_has_its_word_gets_a_warning(classic, clue, count):
    [day] = check_plan(classic, [PlannedDay(date(2026, 6, 20), ["knoll"], clue)])
    assert [each.label for each in day.warnings].count("Word in the clue") == count
