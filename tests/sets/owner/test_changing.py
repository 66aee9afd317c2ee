import pytest

from games.models import Game, WordSet
from games.rules.state import Entry
from games.sets import editing, pupils
from tests.sets.owner.conftest import guess, problems, send_again, texts, words_of
from tests.visitor import text


@pytest.fixture
def edit(owner, word_set):
    def edit(changes=(), **fields):
        page = owner.get(f"{word_set.get_absolute_url()}edit/")
        return send_again(owner, page, **dict(changes), **fields)

    return edit


def order(word_set):
    return " ".join(entry.text for entry in word_set.entries())


def test_an_edit_that_changes_nothing_keeps_awkward_words_and_clues(word_set, edit):
    awkward = [Entry("word", "word", "clue"), Entry("cafe", "café", '=1, "2" - <b>;\'')]
    editing.edit(word_set, words=awkward)
    edit()
    word_set.refresh_from_db()
    assert (word_set.entries(), word_set.tries, word_set.any_spelling) == (awkward, 2, True)


@pytest.mark.parametrize(
    ("changes", "result"),
    [
        ({"row-2-place": 1}, "ox because friend"),
        ({"row-0-place": 2}, "friend because ox"),
        ({"row-0-place": 99}, "friend ox because"),
        ({"row-0-place": 3, "row-2-place": 1}, "ox friend because"),
        ({"row-1-remove": "on", "row-2-word": "Oxen"}, "because Oxen"),
        ({"row-0-word": "", "words": "cat\ndog"}, "friend ox cat dog"),
    ],
)
def test_words_are_moved_corrected_removed_and_added_without_a_script(
    word_set, edit, changes, result
):
    assert edit(changes).status_code == 303
    assert order(word_set) == result


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"row-2-word": "Friend"}, "“Friend” is already in the set."),
        ({"row-2-word": "o2x"}, "“o2x” has “2”"),
        ({f"row-{row}-remove": "on" for row in range(3)}, "A set needs at least one word."),
        ({"row-TOTAL_FORMS": "x"}, "Nothing is saved yet."),
        ({"row-TOTAL_FORMS": "99999"}, "Nothing is saved yet."),
    ],
)
def test_a_bad_edit_says_why_and_saves_nothing(word_set, edit, changes, reason):
    response = edit(changes, name="Week 4")
    assert response.status_code == 422
    assert reason in text(response, "main")
    assert (order(word_set), WordSet.objects.get().name) == ("because friend ox", "Week 3")


def test_a_word_added_twice_is_named(edit):
    assert problems(edit(words="cat\nox")) == ["“ox” is already in the set."]


def test_an_edit_takes_phrases_long_words_and_words_with_the_same_letters(word_set, edit):
    changes = {"row-0-word": "Great Barrier Reef", "row-1-word": "were", "row-2-word": "we're"}
    edit(changes, words="photosynthesis")
    assert edit({"row-2-clue": "Short for we are", "row-1-place": 1}).status_code == 303
    assert order(word_set) == "were Great Barrier Reef we're photosynthesis"
    assert words_of(word_set)[2] == ("we're", "Short for we are")


def test_a_word_whose_spelling_is_corrected_keeps_its_results(owner, word_set, edit):
    guess(pupils.join(word_set, "Sam"), "friend", "friend")
    response = edit({"row-1-word": "Fríend"})
    page = owner.get(response.url)
    assert texts(page, ".notice") == ["Saved"]
    assert texts(page, ".results thead span") == ["because", "Fríend", "ox"]
    assert "Sam,Fríend,solved,1" in owner.get(f"{response.url}export.csv").text
    assert word_set.words.all()[1].second_puzzle.deal.answers[0].text == "Fríend"


def test_a_word_with_another_spelling_and_another_clue_is_another_word(make_set):
    word_set = make_set("were")
    guess(pupils.join(word_set, "Sam"), "were", "were")
    assert editing.edit(word_set, words=[Entry("were", "we're", "Short for we are")]) == []
    played = {word.entry.text: word.puzzle.games.exists() for word in word_set.words.all()}
    assert played == {"we're": False, "were": True}


def test_results_stay_with_their_word_when_another_with_its_letters_comes_and_goes(make_set):
    word_set = make_set("were")
    guess(pupils.join(word_set, "Sam"), "were", "were")
    both = [Entry("were", "we're"), Entry("were", "were")]
    for words, stored in [(both, [False, True]), (both[:1], [False, True]), (both[1:], [True])]:
        editing.edit(word_set, words=words)
        assert word_set.entries() == words
        assert [word.puzzle.games.exists() for word in word_set.words.all()] == stored


def test_an_edit_says_what_it_did_to_words_that_were_begun(owner, word_set, edit):
    sam = pupils.join(word_set, "Sam")
    guess(sam, "because", "becuase")
    guess(sam, "ox", "ox")
    response = edit({"row-0-clue": "Why", "row-1-clue": "A pal", "row-2-remove": "on"})
    assert texts(owner.get(response.url), ".notice") == [
        "Saved",
        "Someone has already started these words, so their clues and rules were not changed: "
        "“because”.",
        "These words were removed, but anyone who had started them still has them: “ox”.",
    ]
    assert words_of(word_set) == [("because", "For the reason that"), ("friend", "A pal")]


def test_a_copy_takes_new_words_and_the_class_if_wanted(owner, word_set):
    pin, url = pupils.join(word_set, "Sam").pin, f"{word_set.get_absolute_url()}copy/"
    owner.post(url, {"name": "Week 4", "words": "cat\ndog", "with_class": "on"})
    owner.post(url, {"name": "Again"})
    found = [
        (order(each), each.tries, list(each.pupils.values_list("name", "pin")))
        for each in WordSet.objects.order_by("pk")[1:]
    ]
    assert found == [("cat dog", 2, [("Sam", pin)]), ("because friend ox", 2, [])]
    assert texts(owner.get("/sets/"), "#sets bdi") == ["Again", "Week 4", "Week 3"]


def test_a_set_is_closed_reopened_cleared_and_deleted_from_its_page(owner, word_set):
    guess(pupils.join(word_set, "Sam"), "ox", "ox")

    def press(action):
        return owner.drawn(word_set.get_absolute_url(), f"form[action$='/{action}/']")()

    press("close")
    assert WordSet.objects.get().is_closed
    press("reopen")
    assert not WordSet.objects.get().is_closed
    press("clear")
    assert (Game.objects.count(), word_set.pupils.count()) == (0, 1)
    assert press("delete").url == "/sets/"
    assert not WordSet.objects.exists()
