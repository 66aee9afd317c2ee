"""Answers with spaces, hyphens and apostrophes, in each place where one can be played."""

from datetime import date

import pytest

from accounts.models import Player
from games import cache, schedule
from games.helper import suggestions
from games.models import Edition, Puzzle, Site, Word
from games.rooms import matches, results, words
from games.rules.blanks import blanked_clue
from games.rules.state import Entry
from games.schedule.listed import ListedWords
from games.sets import editing, lists
from tests.challenges.test_challenges import set_word
from tests.lists import make_list
from tests.rooms.party import Party
from tests.sets.conftest import Tablet, teacher  # noqa: F401
from tests.visitor import Visitor, board, leaks, parse, text

TODAY = date(2026, 6, 10)
URL = "/play/idioms/"


@pytest.fixture
def make_edition(classic):
    def make_edition(*answers, **rules):
        own = make_list("idioms", [], also_accepts=classic.word_list, is_public=True)
        for answer in answers:
            Word.objects.create(word_list=own, text=answer)
        return Edition.objects.create(slug="idioms", name="Idioms", word_list=own, **rules)

    return make_edition


@pytest.fixture
def set_of(teacher, classic):  # noqa: F811
    def set_of(*texts):
        entries = [lists.entry(each, "", classic.word_list.alphabet) for each in texts]
        return editing.create(owner=teacher, name="Week 3", language="en", words=entries)

    return set_of


def pupil_of(word_set):
    tablet = Tablet(word_set)
    tablet.enter("Sam")
    return tablet


def drawn(page, row):
    parts = parse(page).select(f"#{row} > *")
    return "".join(part.text or (" " if part.name == "span" else "_") for part in parts)


@pytest.mark.parametrize(
    ("phrase", "row", "told"),
    [
        ("ice  cream", "___ _____", "2 words, of 3 and 5 letters."),
        ("don't", "___’_", "After letter 3: apostrophe."),
        ("'tis a yo-yo", "’___ _ __-__",
         "3 words, of 3, 1 and 4 letters. At the start: apostrophe. After letter 6: hyphen."),
    ],
)  # fmt: skip
def test_every_row_has_the_shape_and_a_screen_reader_is_told_it(guest, classic, phrase, row, told):
    page = Visitor().get(set_word(guest, phrase))
    assert drawn(page, "r0-0") == drawn(page, "r0-5") == row
    assert text(page, "#shape") == f"{told} Type only the letters."
    assert leaks([phrase, Puzzle.objects.get().answers[0][0]], page) == []


def test_a_phrase_takes_any_letters_and_ignores_separators_wherever_they_are_typed(guest, classic):
    link, friend = set_word(guest, "a cat's"), Visitor()
    assert board(friend.play("q-q q’qs", url=link)) == ["qqqqs ----G"]
    assert text(friend.guess("a cat", link), "#status") == "Too short: use 5 letters"
    won = friend.play("acats", url=link)
    assert (drawn(won, "r0-1"), text(won, "#answer")) == ("a cat’s", "a cat's")
    assert "\n⬜ ⬜⬜⬜🟩\n🟩 🟩🟩🟩🟩\n" in text(won, "#share-text")


def test_a_single_words_board_is_as_it_was(guest, puzzle):
    assert "long.css" not in guest.get("/").text
    assert text(guest.guess("cy nic"), "#status") == "Use letters only"


def test_checkword_takes_a_pinned_phrase_that_no_list_has(guest, pin):
    pin("Go far")
    reply = guest.post("/checkword", {"word": "go-far"}, content_type="application/json")
    assert reply.json() == ["correct"] * 5


def test_a_pinned_phrase_is_not_the_listed_word_with_its_letters(classic, pin):
    puzzle = pin("to ken")
    listed = ListedWords([classic.word_list_id], ["token"])
    assert listed.corrected(puzzle, {}) == [Entry("token", "to ken")]


def test_a_first_guess_is_not_played_on_a_board_whose_shape_has_changed(guest, pin):
    pin("go far")
    action, fields = guest.form()
    pin("gof ar")
    assert guest.send(action, fields | {"guess": "crane"}).status_code == 409


@pytest.mark.parametrize("guess", ["ass hello", "xfu ckxyz", "big bitch"])
def test_a_phrases_board_takes_no_rude_guess_in_a_set(set_of, guess):
    tablet = pupil_of(set_of("ice cream"))
    assert "keep it friendly" in text(tablet.guess(guess, tablet.board_url), "#status")


@pytest.mark.parametrize("phrase", ["big bitch", "fu ck", "s-h-i-t", "wan'ker"])
def test_a_family_safe_site_takes_no_rude_phrase_as_a_challenge(guest, classic, phrase):
    Site.objects.update_or_create(defaults={"family_safe": True})
    cache.clear_all()
    assert "rude" in text(guest.post("/challenges/new/", {"word": phrase}), ".errorlist")


def test_a_blocked_word_is_no_part_of_a_guess(guest, classic):
    link = set_word(guest, "ice cream")
    Word.objects.filter(key="geese").update(role="blocked")
    assert Visitor().guess("the geese", link).status_code == 422


def test_a_phrases_day_has_hard_mode_but_no_helper_or_review(guest, puzzle, make_edition):
    edition = make_edition("ice cream", "sandwich")
    schedule.pin(edition, TODAY, ["icecream"])
    assert "/helper/?" not in guest.get(URL).text
    guest.play("cynic")
    Player.objects.update(hard_mode=True)
    guest.play("ixxxxxxx", url=URL)
    assert text(guest.guess("xxx xxxxx", URL), "#status") == "Hard mode: letter 1 must be I"
    assert parse(guest.play("ice cream", url=URL)).select("#review") == []
    assert guest.get(f"{URL}{TODAY}/analysis/").status_code == 404
    assert [word.text for word in suggestions.pool(edition, 8).words] == ["sandwich"]


def test_practice_deals_a_phrase_of_sixteen_letters(guest, make_edition):
    make_edition("once in a blue moons")
    page = guest.get(f"{URL}practice/", follow=True)
    assert drawn(page, "r0-0") == "____ __ _ ____ _____"


def test_each_of_several_boards_has_its_own_shape(guest, make_edition):
    schedule.pin(make_edition("go far", "yo-yos", boards=2), TODAY, ["go far", "yo-yos"])
    assert text(guest.get(URL), "#shape").startswith(
        "Board 1: 2 words, of 2 and 3 letters. Board 2"
    )
    assert drawn(guest.play("gofar", url=URL), "r1-0") == "go-far"
    assert "🟩🟩 🟩🟩🟩\n\n⬜🟩 ⬜⬜⬜\n🟩🟩 🟩🟩🟩" in text(
        guest.play("yoyos", url=URL), "#share-text"
    )


def test_the_adversary_draws_no_shape_since_it_has_chosen_no_answer(guest, make_edition):
    make_edition("go far", "yo-yos", mode="adversary")
    assert drawn(guest.get(URL), "r0-0") == "_____"
    assert text(guest.play("qq qqq", url=URL), "#remaining") == "2 possible words left"


def test_a_set_keeps_the_teachers_spelling_though_the_dictionary_has_the_word(set_of):
    tablet = pupil_of(set_of("India", "NATO"))
    won = tablet.spell("india")
    assert (board(won), text(won, "#answer")) == (["India GGGGG"], "India")


def test_a_room_plays_a_sets_phrase_and_reveals_it_as_written(set_of, clock):
    party = Party(set_of("New York"), clock, names=["Ann", "Ben"])
    matches.start(party.host)
    clock(party.round.starts_at.replace(tzinfo=None).isoformat())
    for seat in party.seats.values():
        seat.refresh_from_db()
        assert matches.guess(seat, party.round, "new york").game.is_over
    word = results.word_of(party.room.rounds.get())
    assert (word.text, word.is_as_written) == ("New York", True)


def test_a_room_leaves_out_an_editions_rude_phrase(make_edition):
    assert words.count(make_edition("ice cream", "big ass")) == 1


def test_a_clue_does_not_hold_its_phrase_however_that_is_joined(classic):
    word = Entry("icecream", "ice cream", "Ice-cream, icecream or ice cream")
    assert blanked_clue(word, classic.word_list.alphabet) == "___, ___ or ___"


@pytest.mark.parametrize(
    ("word", "hints", "typed"),
    [
        ("wednesday", 1, "ednesday"),
        ("wednesday", 2, "dnesday"),
        ("speed", 3, "sped"),
        ("llama", 1, "lama"),
    ],
)
def test_a_hinted_letter_may_be_left_out(set_of, word, hints, typed):
    tablet = pupil_of(set_of(word))
    for after in range(hints):
        tablet.hint(after)
    assert text(tablet.spell(typed), "#answer") == word


@pytest.mark.parametrize("typed", ["wednesda", "wedn3sda"])
def test_an_unfinished_or_unfit_word_costs_no_try_after_a_hint(set_of, typed):
    tablet = pupil_of(set_of("wednesday"))
    tablet.hint(0)
    assert tablet.guess(typed, tablet.board_url).status_code == 422
