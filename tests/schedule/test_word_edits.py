"""What an edit to a word does to the days that have been dealt."""

from datetime import date

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import schedule
from games.models import Edition, Puzzle, Word, WordList
from games.words import editing
from games.words.admin.words import WordAdmin
from games.words.signals import words_changed
from games.words.store import Row, write_rows
from tests.lists import ANSWERS, make_list
from tests.visitor import parse

WORDS = "/admin/games/word/"
PAST, TODAY, COMING = date(2026, 6, 1), date(2026, 6, 10), date(2026, 6, 20)
IN_PLAY = "1 day keeps the old word or clue, because someone has already played it."


def held(edition, day=TODAY):
    return edition.puzzles.get(date=day).deal.answers[0]


def keys(edition):
    return [puzzle.deal.answers[0].key for puzzle in edition.puzzles.order_by("date")]


def said(response):
    return [item.text for item in parse(response).select(".messagelist li")]


def edit(editor, word, **fields):
    given = {"text": word.text, "role": word.role, "frequency": 0} | fields
    return said(editor.post(f"{WORDS}{word.pk}/change/", given, follow=True))


def act(editor, action, word):
    fields = {"action": action, "_selected_action": word.pk, "post": "yes"}
    return said(editor.post(WORDS, fields, follow=True))


def delete(editor, word):
    return said(editor.post(f"{WORDS}{word.pk}/delete/", {"post": "yes"}, follow=True))


def make_edition(slug, word_list, **fields):
    return Edition.objects.create(slug=slug, name=slug, word_list=word_list, **fields)


@pytest.fixture
def lesson(classic):
    words = make_list("lesson", ["shake", "zebra", "cat"], also_accepts=classic.word_list)
    return make_edition("lesson", words)


@pytest.mark.parametrize("day", [PAST, TODAY, COMING])
@pytest.mark.parametrize("is_pinned", [False, True])
def test_blocking_deals_again_any_day_that_has_no_guess(editor, classic, day, is_pinned):
    puzzle = schedule.pin(classic, day, ["cynic"]) if is_pinned else schedule.deal(classic, day)
    word = Word.objects.get(key=puzzle.deal.answers[0].key)
    notes = act(editor, "block", word)
    assert held(classic, day).key in set(ANSWERS) - {word.key}
    assert not Puzzle.objects.get().is_pinned
    assert notes[:2] == [
        "Blocked 1 word.",
        "Picked a new word for 1 day that nobody has played yet.",
    ]
    assert ("lost the word set by hand" in notes[-1]) == is_pinned


def test_a_block_in_the_dictionary_reaches_a_pin_unless_its_list_has_the_word(classic, lesson):
    schedule.pin(lesson, TODAY, ["geese"]), schedule.pin(lesson, COMING, ["shake"])
    editing.set_role(classic.word_list.words.filter(key__in=["geese", "shake"]), "blocked")
    assert keys(lesson) in (["zebra", "shake"], ["cat", "shake"])


def test_blocking_the_last_answer_withdraws_even_an_open_day(editor, classic):
    edition = make_edition("one", make_list("one", ["zebra"]))
    schedule.deal(edition, TODAY)
    assert "1 day now has no word" in act(editor, "block", Word.objects.get(key="zebra"))[1]
    assert not edition.puzzles.exists()


@pytest.mark.parametrize(("day", "stays"), [(PAST, True), (TODAY, False), (COMING, False)])
def test_only_the_archive_keeps_a_deleted_word(editor, classic, day, stays):
    key = schedule.deal(classic, day).deal.answers[0].key
    delete(editor, Word.objects.get(key=key))
    assert (held(classic, day).key == key) == stays


@pytest.mark.parametrize("day", [PAST, TODAY, COMING])
def test_a_pinned_day_takes_a_new_spelling_and_clue(editor, lesson, day):
    lesson.first_date = PAST
    lesson.save()
    schedule.pin(lesson, day, ["shake"])  # the dictionary goes on having the old spelling
    edit(editor, lesson.word_list.words.get(key="shake"), text="sheikhs", clue="Leaders")
    puzzle = lesson.puzzles.get()
    assert (puzzle.answers, puzzle.length) == ([["sheikhs", "sheikhs", "Leaders"]], 7)
    assert puzzle.is_pinned


def test_a_spelling_that_no_longer_fits_costs_its_pin(editor, classic, puzzle):
    assert (
        "lost the word set by hand" in edit(editor, Word.objects.get(key="cynic"), text="cynics")[2]
    )
    assert held(classic).key in set(ANSWERS) - {"cynic"}


def test_a_place_that_loses_its_coordinates_is_dealt_again(editor, editions):
    edit(editor, Word.objects.get(key="portugal"))
    assert held(editions["places"]).key != "portugal"
    assert held(editions["places"]).place


def test_a_pin_outlives_its_word_and_the_editor_is_told(editor, classic, puzzle):
    assert "1 day keeps a word set by hand" in delete(editor, Word.objects.get(key="cynic"))[0]
    assert held(classic).key == "cynic"


@pytest.mark.parametrize(
    "change",
    [
        lambda editor, word: edit(editor, word, clue="New"),
        lambda editor, word: edit(editor, word, text="zzzzz"),
        lambda editor, word: act(editor, "block", word),
        lambda editor, word: act(editor, "make_guesses", word),
        lambda editor, word: act(editor, "delete_selected", word),
        delete,
    ],
)
def test_each_action_says_when_a_day_in_play_keeps_the_old_word(editor, classic, guest, change):
    guest.play("geese")
    before = held(classic)
    assert IN_PLAY in change(editor, Word.objects.get(key=before.key))
    assert held(classic) == before
    assert IN_PLAY not in change(editor, Word.objects.answers().exclude(key=before.key).first())


def test_an_import_corrects_open_days_and_is_told_of_those_in_play(classic, pin, guest):
    pin("cynic"), pin("knoll", "2026-06-11")
    guest.play("geese")
    assert schedule.follow_words(classic.word_list) == []
    Word.objects.update(clue="New")
    [(_, notes)] = words_changed.send(WordList, word_list=classic.word_list)
    assert notes == [IN_PLAY]
    assert [held(classic, day).clue for day in (TODAY, date(2026, 6, 11))] == ["", "New"]


@pytest.mark.parametrize(("word", "notes"), [("geese", []), ("zebra", [IN_PLAY])])
def test_a_pin_in_play_is_reported_only_if_its_list_once_had_it(lesson, guest, word, notes):
    schedule.pin(lesson, TODAY, [word])
    guest.play("crane", url="/play/lesson/")
    lesson.word_list.words.filter(key="zebra").delete()
    assert schedule.follow_words(lesson.word_list) == notes


@pytest.mark.parametrize("removed", [1, 2])
def test_a_new_answer_gets_a_day_though_the_pool_has_not_grown(classic, removed):
    schedule.deal_ahead(classic)
    Word.objects.filter(key__in=ANSWERS[:removed]).update(role="guess")
    Word.objects.filter(key="geese").update(role="answer")
    # As if the removed words had only been on days gone by, so that no day must be dealt again.
    for puzzle in Puzzle.objects.all():
        if puzzle.answers[0][0] in ANSWERS[:removed]:
            Puzzle.objects.filter(pk=puzzle.pk).update(answers=[["candy", "candy", ""]])
    schedule.follow_words(classic.word_list)
    assert "geese" in keys(classic)


def test_an_answer_added_after_others_were_removed_has_its_chance(classic):
    schedule.deal_ahead(classic, 3)
    unused = sorted(set(ANSWERS) - set(keys(classic)))
    assert editing.delete(Word.objects.filter(key__in=unused)) == {classic.word_list: 5}
    notes = []
    editing.set_role(Word.objects.filter(key="geese"), "answer", notes=notes)
    assert notes == ["Picked new words for 3 days that nobody has played yet."]


def test_days_dealt_again_from_a_large_pool_fit_their_edition_and_do_not_repeat(classic):
    duo = make_edition("duo", classic.word_list, boards=2, min_length=4, max_length=5)
    schedule.deal_ahead(duo)
    words = [f"{a}{b}{'z' * n}" for a in "abcdefghijklmn" for b in "opqrstuvwx" for n in (1, 2, 3)]
    write_rows(classic.word_list, [Row(word, word, "answer") for word in words], edited=True)
    schedule.follow_words(classic.word_list)
    coming = duo.puzzles.filter(date__gt="2026-06-11")
    hands = [[answer.key for answer in puzzle.deal.answers] for puzzle in coming]
    assert len({key for hand in hands for key in hand}) == 28
    assert {tuple(map(len, hand)) for hand in hands} == {(4, 4), (5, 5)}
    assert [puzzle.length for puzzle in coming] == [len(hand[0]) for hand in hands]


def add_editions(classic, numbers):
    """Half on the dictionary, and half on lists of their own with a pin from the dictionary."""
    for number in numbers:
        shared = make_edition(f"shared{number}", classic.word_list, max_length=5 + number % 7)
        own = make_list(f"own{number}", ["zebra", "cat"], also_accepts=classic.word_list)
        schedule.deal_ahead(shared, 4)
        schedule.deal_ahead(make_edition(f"own{number}", own), 1)


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len(captured)


def test_neither_an_edit_nor_the_front_page_takes_more_queries_for_more_editions(
    editor, classic, monkeypatch
):
    def measure(blocked, added):
        for edition in Edition.objects.all():
            schedule.pin(edition, TODAY, [blocked])
        word, new = Word.objects.get(key=blocked), Word.objects.get(key=added)
        counts = [
            queries(lambda: edit(editor, word, clue="New")),
            queries(lambda: act(editor, "block", word)),
            queries(lambda: act(editor, "make_answers", new)),
            queries(lambda: editor.get("/admin/")),
        ]
        assert blocked not in {puzzle.answers[0][0] for puzzle in Puzzle.objects.all()}
        return counts

    monkeypatch.setattr(WordAdmin, "list_per_page", 21)  # so that both runs have pages
    ContentType.objects.get_for_models(Word, WordList)  # or only the first run reads them
    editor.get("/")
    add_editions(classic, range(1))
    few = measure("cynic", "geese")
    add_editions(classic, range(1, 25))
    assert measure("knoll", "alley") == few
