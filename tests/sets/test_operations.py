import pytest

from accounts.models import Player
from games import housekeeping, play
from games.models import Game, Hint, Pupil, Puzzle, SetWord, WordSet
from games.player_data import records
from games.rules.state import Entry
from games.sets import editing, pupils
from tests.sets.conftest import entries


def guess(pupil, word, typed):
    puzzle = next(w.puzzle for w in pupil.word_set.current_words() if w.entry.key == word)
    return play.submit(pupil.player_id, puzzle, typed, enrol=lambda: pupil.player)


def keys(word_set):
    return [entry.key for entry in word_set.entries()]


@pytest.fixture
def sam(word_set):
    """A pupil who has begun BECAUSE."""
    sam = pupils.join(word_set, "Sam")
    guess(sam, "because", "becuase")
    return sam


@pytest.mark.parametrize(
    "words", [[], ["a"], ["a" * 17], ["ox", "ox"], [f"w{n}" for n in range(201)]]
)
def test_a_set_refuses_words_past_its_limits(word_set, words):
    with pytest.raises(ValueError, match="A set"):
        editing.edit(word_set, words=entries(*words))
    assert keys(word_set) == ["because", "friend", "ox"]


def test_an_edit_changes_every_word_but_those_begun(word_set, sam):
    new = [Entry("friend", "friend", "A pal"), Entry("because", "because", "Why"), *entries("cat")]
    assert editing.edit(word_set, words=new, tries=5) == entries("because")
    found = [(word.entry.clue, word.puzzle.tries) for word in word_set.current_words()]
    assert found == [("A pal", 5), ("For the reason that", 2), ("", 5)]
    assert Puzzle.objects.filter(source="set").count() == 6


def test_a_first_guess_that_crosses_a_removal_still_keeps_its_word_from_edits(word_set, sam):
    ada, puzzle = pupils.join(word_set, "Ada"), word_set.current_words()[0].puzzle
    pupils.remove(sam)
    play.submit(ada.player_id, puzzle, "becorse", enrol=lambda: ada.player)
    assert editing.edit(word_set, tries=1) == entries("because")


def test_a_begun_word_that_is_taken_out_lasts_as_long_as_its_games(word_set, sam):
    editing.edit(word_set, words=entries("ox"))
    assert (keys(word_set), word_set.games().count()) == (["ox"], 1)
    pupils.remove(sam)
    assert (SetWord.objects.count(), Puzzle.objects.filter(source="set").count()) == (1, 2)


@pytest.mark.parametrize("with_class", [True, False])
def test_a_copy_has_no_results_and_may_have_the_class(word_set, sam, with_class):
    copied = editing.copy(word_set, name="Week 4", with_class=with_class)
    assert (keys(copied), copied.tries, copied.games().count()) == (keys(word_set), 2, 0)
    assert list(copied.pupils.values_list("name", "pin")) == [("Sam", sam.pin)] * with_class
    assert copied.short_code != word_set.short_code


@pytest.mark.parametrize("keep_class", [True, False])
def test_cleared_results_leave_the_words_free_to_edit(word_set, sam, keep_class):
    editing.clear_results(word_set, keep_class=keep_class)
    assert (Game.objects.count(), Player.objects.filter(user=None).count()) == (0, keep_class)
    assert editing.edit(word_set, tries=4) == []


@pytest.mark.parametrize(
    "delete",
    [
        editing.delete,
        lambda word_set: records.erase(word_set.owner),
        lambda word_set: word_set.owner.user.delete(),
    ],
)
def test_however_a_set_goes_nothing_of_it_is_left(word_set, sam, delete):
    Hint.objects.create(pupil=sam, puzzle=word_set.words.first().puzzle, position=3)
    delete(word_set)
    left = [WordSet, SetWord, Pupil, Hint, Game, Puzzle]
    assert [model for model in left if model.objects.exists()] == []
    assert not Player.objects.filter(user=None).exists()


def test_the_owners_download_has_words_and_results_but_no_way_in(word_set, sam):
    [exported] = records.export(word_set.owner)["word_sets"]
    assert exported["words"][2] == {"word": "ox", "clue": "It pulls a cart"}
    assert exported["pupils"][0]["games"][0]["guesses"] == ["becuase"]
    for secret in [word_set.short_code, word_set.invite_code, repr(sam.pin)]:
        assert secret not in repr(exported)


def test_results_are_deleted_after_a_year_and_not_before(word_set, sam, clock):
    pupils.join(word_set, "Ada")
    clock("2027-06-09 12:00")
    guess(sam, "ox", "ox")
    housekeeping.clear_out()
    assert (Pupil.objects.count(), Game.objects.count()) == (2, 2)
    clock("2027-09-01 12:00")  # later than a guest would be kept
    housekeeping.clear_out()
    assert (Pupil.objects.get(), Game.objects.get().turns[0][0]) == (sam, "ox")
    clock("2028-06-10 12:00")
    housekeeping.clear_out()
    assert not Player.objects.filter(user=None).exists()
    assert keys(word_set) == ["because", "friend", "ox"]


@pytest.mark.parametrize(
    ("name", "typed"), [("Zoë-Ann", "zoe ANN"), ("ハナ", "はな"), ("שָׂרָה", "שרה"), ("🐱", "🐱")]
)
def test_a_name_is_matched_as_a_child_types_it(word_set, name, typed):
    pupils.join(word_set, "🐶")
    pupil = pupils.join(word_set, name)
    assert pupils.called(word_set, typed) == [pupil]


def test_two_sams_are_told_apart_by_their_pins(word_set, sam):
    other = pupils.join(word_set, "sam")
    assert other.label == "sam 2"
    assert [pupils.come_back(word_set, "SAM", each.pin) for each in (sam, other)] == [sam, other]
    pupils.rename(other, "Sam B")
    assert (other.label, pupils.called(word_set, "sam")) == ("Sam B", [sam])


def test_a_shared_name_gives_no_extra_guesses_at_a_pin(word_set, sam):
    other = pupils.join(word_set, "Sam")
    for pin in ["0000"] * pupils.SHARED_TRIES + [other.pin]:
        with pytest.raises(pupils.WrongPin):
            pupils.come_back(word_set, "Sam", pin)
        pupils.come_back(word_set, "Sam", sam.pin)  # which clears only Sam's own count
    for error in [pupils.WrongPin, pupils.PupilIsLocked]:
        with pytest.raises(error):
            pupils.come_back(word_set, "Sam 2", "0000")


def test_wrong_pins_lock_one_place_for_longer_and_longer(word_set, sam, clock):
    ada = pupils.join(word_set, "Ada")
    for error in [pupils.WrongPin] * 4 + [pupils.PupilIsLocked]:
        with pytest.raises(error):
            pupils.come_back(word_set, "Sam", ada.pin)
    with pytest.raises(pupils.PupilIsLocked):
        pupils.come_back(word_set, "Sam", sam.pin)
    assert pupils.come_back(word_set, "Ada", ada.pin) == ada
    for moment, pin in [("12:01:30", "0000"), ("12:03:00", sam.pin)]:
        clock(f"2026-06-10 {moment}")
        with pytest.raises(pupils.PupilIsLocked):
            pupils.come_back(word_set, "Sam", pin)
    pupils.reset_pin(sam)
    assert pupils.come_back(word_set, "Sam", sam.pin) == sam
