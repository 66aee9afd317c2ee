"""Edit pages that were opened before another was saved."""

import pytest

from games.sets import editing, pupils
from tests.sets.conftest import entries
from tests.sets.owner.conftest import send_again, texts, words_of
from tests.threads import at_once
from tests.visitor import fields_of, parse, text


@pytest.fixture
def page(owner, word_set):
    """The edit page of a set of CAT, DOG and FISH."""
    editing.edit(word_set, words=entries("cat", "dog", "fish"))
    return owner.get(f"{word_set.get_absolute_url()}edit/")


def listed(word_set):
    return " ".join(f"{word}:{clue}".rstrip(":") for word, clue in words_of(word_set))


@pytest.mark.parametrize(
    ("newer", "older", "result"),
    [
        ({"words": "hen\npig"}, {}, "cat dog fish hen pig"),
        ({"words": "hen"}, {"words": "pig"}, "cat dog fish pig hen"),
        ({"row-0-remove": "on"}, {"row-1-clue": "barks"}, "dog:barks fish"),
        ({"row-0-clue": "purrs"}, {"row-1-remove": "on"}, "cat:purrs fish"),
        ({"row-0-word": "cow"}, {"row-2-word": "eel"}, "cow dog eel"),
        ({"row-2-place": 1}, {"row-0-clue": "purrs"}, "fish cat:purrs dog"),
        ({"row-0-clue": "purrs"}, {"row-2-place": 1}, "fish cat:purrs dog"),
    ],
)
def test_an_older_page_saves_only_what_was_changed_on_it(
    owner, word_set, page, newer, older, result
):
    send_again(owner, page, **newer, tries=4, is_shuffled="on")
    assert send_again(owner, page, **older, name="Pets").status_code == 303
    word_set.refresh_from_db()
    assert listed(word_set) == result
    assert (word_set.name, word_set.tries, word_set.is_shuffled) == ("Pets", 4, True)


@pytest.mark.parametrize(
    ("newer", "older", "says", "result"),
    [
        ({"name": "Farm"}, {"name": "Pets"}, "changed to “Farm”", "cat dog fish"),
        ({"row-0-clue": "purrs"}, {"row-0-clue": "mews"}, "“cat – purrs”", "cat:mews dog fish"),
        ({"row-0-clue": "purrs"}, {"row-0-remove": "on"}, "“cat – purrs”", "dog fish"),
        ({"row-0-remove": "on"}, {"row-0-clue": "mews"}, "was removed", "cat:mews dog fish"),
        ({"row-2-place": 1}, {"row-1-place": 1}, "reordered", "dog cat fish"),
    ],
)
def test_a_change_to_the_same_thing_is_kept_on_the_page_until_it_is_saved_again(
    owner, word_set, page, newer, older, says, result
):
    send_again(owner, page, **newer)
    before = listed(word_set)
    refused = send_again(owner, page, **older)
    assert (refused.status_code, listed(word_set)) == (422, before)
    assert says in text(refused, "[role=alert]")
    kept = fields_of(parse(refused).select_one("#set-form"))
    assert {name: kept[name] for name in older} == {name: str(older[name]) for name in older}
    assert send_again(owner, refused).status_code == 303
    assert listed(word_set) == result


def test_putting_back_the_only_word_keeps_the_one_that_replaced_it(owner, make_set):
    word_set = make_set("cat")
    page = owner.get(f"{word_set.get_absolute_url()}edit/")
    send_again(owner, page, **{"row-0-word": "dog"})
    send_again(owner, send_again(owner, page, **{"row-0-clue": "mews"}))
    assert listed(word_set) == "cat:mews dog"


def test_two_pages_cannot_remove_every_word_between_them(owner, word_set, page):
    send_again(owner, page, **{"row-0-remove": "on", "row-1-remove": "on"})
    refused = send_again(owner, page, **{"row-2-remove": "on"})
    assert texts(refused, "[role=alert]") == ["A set needs at least one word."]


@pytest.mark.parametrize(
    ("changes", "result"),
    [
        ({"name": " Week  4", "tries": "", "words": "hen"}, "cat dog fish hen"),
        ({"row-0-remove": "on", "row-1-place": 3}, "fish dog"),
        ({"row-0-place": 99, "words": "hen"}, "dog fish cat hen"),
        ({"row-0-word": "dog", "row-1-word": "cat", "row-2-word": "Eel"}, "dog cat Eel"),
    ],
)
def test_the_same_save_twice_is_no_conflict(owner, word_set, page, changes, result):
    for _ in range(2):
        assert send_again(owner, page, **changes).status_code == 303
        assert listed(word_set) == result


def test_a_script_that_sends_no_fingerprints_replaces_the_words(owner, word_set):
    rows = {"row-TOTAL_FORMS": 1, "row-INITIAL_FORMS": 1, "row-0-word": "hen"}
    owner.post(f"{word_set.get_absolute_url()}edit/", rows | {"name": "Farm"})
    assert listed(word_set) == "hen"


@pytest.mark.django_db(transaction=True)
def test_saves_at_the_same_moment_all_count(owner, word_set, page):
    at_once(lambda word: send_again(owner.twin(), page, words=word), ["hen", "pig", "cow", "cow"])
    assert sorted(listed(word_set).split()) == ["cat", "cow", "dog", "fish", "hen", "pig"]


def test_an_older_page_does_not_undo_a_pupils_new_name(owner, word_set):
    pupil = pupils.join(word_set, "Sam")
    url = f"{word_set.get_absolute_url()}class/{pupil.pk}/"
    rename = owner.drawn(url, f"form[action='{url}']")
    assert [rename(name="Samira").status_code, rename().status_code] == [303, 303]
    assert "changed to “Samira”" in text(rename(name="Samuel"), ".errorlist")
    assert word_set.pupils.get().name == "Samira"
