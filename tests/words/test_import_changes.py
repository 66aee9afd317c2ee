"""What the import's preview says of the values that it would replace."""

from itertools import product

import pytest

from games.models import Word
from games.words import importing
from games.words.changes import Change
from tests.lists import make_list
from tests.visitor import parse, text
from tests.words.test_import_page import preview, submit


@pytest.fixture
def spies(db):
    word_list = make_list("spies", ["agent", "bond"])
    word_list.words.update(clue="007")
    return word_list


def changes(page):
    rows = page.select("#changes tbody tr")
    return [[" ".join(cell.text.split()) for cell in row.select("th, td")] for row in rows]


def test_each_changed_value_is_shown_beside_the_one_it_replaces(admin_client, spies):
    pasted = "word,clue,role,suggested\nagent,,guess,no\nbond,7,answer,yes\nmole,02-Jan,answer,yes"
    page = preview(admin_client, pasted=pasted, word_list=spies.pk)
    assert changes(page) == [
        ["bond Clue", "007", "7 Converted?"],
        ["agent Role", "answer", "guess"],
        ["agent Clue", "007", "(empty)"],
        ["agent May be suggested", "yes", "no"],
    ]
    assert "values (2): bond “7”, mole “02-Jan”." in page.select_one("#converted").text


def test_every_change_is_shown_on_request(admin_client):
    words = ["".join(letters) for letters in product("abc", repeat=3)]
    pasted = "word,clue\n" + "\n".join(f"{word},A new clue" for word in words)
    page = preview(admin_client, pasted=pasted, word_list=make_list("many", words).pk)
    assert (len(changes(page)), page.select_one("#converted")) == (20, None)
    button = page.select_one("#show-all")
    page = parse(submit(admin_client, page, **{button["name"]: button["value"]}))
    assert (len(changes(page)), Word.objects.exclude(clue="").count()) == (27, 0)


@pytest.mark.parametrize(
    ("old", "new", "seems_converted"),
    [
        ("1.50", "1.5", True),
        ("50%", "0.5", True),
        ("1/2", "02/01/2026", True),
        ("March 1", "01-Mar", True),
        ("9:30", "09:30:00 AM", True),
        ("4006381333931", "4.00638E+12", True),
        ("true", "TRUE", True),
        ("-ing", "#NAME?", True),
        ("1912", "1913", False),
        ("A year", "1912", False),
        ("", "007", False),
        ("007", "Agent 7", False),
    ],
)
def test_a_spreadsheets_conversion_is_told_from_an_edit(old, new, seems_converted):
    assert Change("bond", "clue", old, new).seems_converted is seems_converted


@pytest.mark.parametrize("is_at_the_last_moment", [False, True])
def test_an_edit_made_since_the_preview_is_shown_before_it_is_replaced(
    admin_client, spies, monkeypatch, is_at_the_last_moment
):
    def edit(*_):
        if not spies.words.filter(clue="James").exists():
            spies.words.update(clue="James")

    page = preview(admin_client, pasted="word,clue\nbond,007", word_list=spies.pk)
    if is_at_the_last_moment:
        monkeypatch.setattr(importing, "require_words", edit)
    else:
        edit()
    response = submit(admin_client, page)
    assert "The list has changed" in text(response, ".messagelist")
    assert changes(parse(response)) == [["bond Clue", "James", "007"]]
    submit(admin_client, parse(response))
    assert Word.objects.get(key="bond").clue == "007"
