"""Which lists are saved unseen, and the table in which the others are corrected."""

from io import BytesIO

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from games.models import WordSet
from games.sets import lists
from tests.sets.owner.conftest import many, problems, send_again, table, texts, words_of
from tests.visitor import fields_of, parse, text


def saved():
    return " | ".join(f"{w}: {c}" if c else w for w, c in words_of(WordSet.objects.latest("pk")))


@pytest.mark.parametrize(
    ("code", "words", "result"),
    [
        ("en", "Friday\nDr\nUNICEF", "Friday | Dr | UNICEF"),
        ("en", "well\nwe'll\nforty-two", "well | we'll | forty-two"),
        ("en", "won't - refuse\nshut - close", "won't: refuse | shut: close"),
        ("en", "solar system - ours\nelectromagnetism - a force", None),
        ("fr", "la poire - pear\nl'huile - oil", "la poire: pear | l'huile: oil"),
        ("fr", "du - of the\ndû - owed", "du: of the | dû: owed"),
    ],
)
def test_the_plain_reading_is_saved_unseen_as_it_is_written(make, language, code, words, result):
    if code == "fr":
        language("fr", "poire")
    assert make(words, language=code).status_code == 303
    assert saved() == (result or words.replace(" - ", ": ").replace("\n", " | "))


@pytest.mark.parametrize(
    ("words", "changes", "result"),
    [
        ("word - clue\nup - down", {}, "up: down"),
        ("word - clue\nup - down", {"keep-1": "on"}, "word: clue | up: down"),
        ("clue,word\nIt purrs,cat\nIt barks,dog", {}, "cat: It purrs | dog: It barks"),
        ("cat,gato\ndog,perro", {}, "cat: gato | dog: perro"),
        ("quick(ly): fast\nmouse/mice", {}, "quick: fast | mouse"),
        ("ant   bee   cow\ndog   eel   fox", {"word-6": ""}, "ant | bee | cow | dog | eel"),
        (
            "gas\tfills a room\n- air\nice\tis cold",
            {"word-2": ""},
            "gas: fills a room | ice: is cold",
        ),
        ("ox\nr2d2 - A robot", {}, "ox"),
        ("ox\nr2d2 - A robot", {"word-2": "Droid", "clue-1": "Big"}, "ox: Big | Droid: A robot"),
        ("ox\nr2d2 - A robot\nhen", {"word-1": "", "word-2": ""}, "hen"),
        ('["ox", "h\\ud800n"]', {"word-2": "hen"}, "ox | hen"),
        ("ox - Big\nox - Strong", {"word-1": ""}, "ox: Strong"),
        ("word,role\nox,answer\nhen,guess", {"keep-3": "on"}, "ox | hen"),
    ],
)
def test_any_other_list_is_saved_as_its_table_shows_it(owner, make, words, changes, result):
    preview = make(words)
    assert (preview.status_code, WordSet.objects.count()) == (200, 0)
    assert parse(preview).select_one("#set-form button")["id"] == "accept"
    assert send_again(owner, preview, **changes).status_code == 303
    assert saved() == result


def test_a_line_that_cannot_be_used_stands_in_the_table_with_its_reason(make):
    preview = make("friend\nr2d2\n\nI\nFriend\nincomprehensibilities\nox")
    assert [word for word, _ in table(preview)][1:4] == ["r2d2", "I", "Friend"]
    assert problems(preview) == [
        "“r2d2” has “2”, which is not a letter of this list’s language.",
        "“I” is too short: words need at least 2 letters.",
        "“Friend” is in the list twice.",
        "“incomprehensibilities” is too long: words can have at most 16 letters.",
    ]


@pytest.mark.parametrize(
    "changes",
    [{"word-2": "c3po"}, {"word-2": "ox"}, {"name": ""}, {"words": "%PDF"}, {"tries": 99}],
    ids=str,
)
def test_an_error_keeps_all_that_was_typed(owner, make, changes):
    typed = {"clue-1": 'It "pulls" <carts>'} | changes
    refused = send_again(owner, make("ox\nr2d2"), **typed)
    assert (refused.status_code, WordSet.objects.count()) == (422, 0)
    kept = fields_of(parse(refused).select_one("#set-form"))
    assert {name: kept[name] for name in typed} == {name: str(typed[name]) for name in typed}


def test_swapping_keeps_corrections_and_words_with_no_clue(owner, make):
    preview = make("2 wheels - bike\n4 wheels - car\nbus")
    swapped = send_again(owner, preview, swap="", **{"clue-2": "van"})
    assert table(swapped) == [("bike", "2 wheels"), ("van", "4 wheels"), ("bus", "")]
    assert (problems(swapped), WordSet.objects.count()) == ([], 0)
    send_again(owner, swapped)
    assert saved() == "bike: 2 wheels | van: 4 wheels | bus"


@pytest.mark.parametrize(
    ("changes", "result"),
    [
        ({"column_0": "clue", "column_1": "word"}, "gato: cat | perro: dog"),
        ({"every_cell": "on"}, "cat | gato | dog | perro"),
        ({"words": "hen\npig"}, "hen | pig"),
    ],
)
def test_a_list_that_is_read_again_is_shown_again(owner, make, changes, result):
    again = send_again(owner, make("cat,gato\ndog,perro"), **changes)
    assert (again.status_code, WordSet.objects.count()) == (200, 0)
    send_again(owner, again)
    assert saved() == result


def test_a_clean_list_is_previewed_when_the_owner_asks(make):
    assert table(make("friend\nox", preview="")) == [("friend", ""), ("ox", "")]
    assert not WordSet.objects.exists()


def test_a_file_is_read_in_another_encoding_and_its_table_outlives_it(owner, make):
    refused = make(
        name="", file=SimpleUploadedFile("week.csv", "café - Coffee".encode("mac_roman"))
    )
    assert (
        "not both"
        in send_again(owner, refused, words="ox", file=SimpleUploadedFile("a", b"ox")).text
    )
    misread = send_again(owner, refused, encoding="cp1252", name="Week 3")
    assert table(misread) == [("cafŽ", "Coffee")]
    again = send_again(owner, misread, encoding="mac_roman")
    assert table(again) == [("café", "Coffee")]
    cache.clear()
    expired = send_again(owner, again, redraw="")
    assert "file has expired" in text(expired, "[role=alert]")
    send_again(owner, expired)
    assert saved() == "café: Coffee"


@pytest.mark.processes
def test_a_workbooks_other_sheet_can_be_chosen(owner, make):
    book, data = Workbook(), BytesIO()
    book.active.append(["ox"])
    book.create_sheet("Birds").append(["hen"])
    book.save(data)
    preview = make(file=SimpleUploadedFile("week.xlsx", data.getvalue()))
    send_again(owner, send_again(owner, preview, sheet="Birds", redraw=""))
    assert saved() == "hen"


def test_a_list_that_is_too_long_is_cut_down_in_its_table(owner, make):
    assert send_again(owner, make(many(201)), **{"word-7": ""}).status_code == 303
    assert len(WordSet.objects.get().entries()) == 200


def test_the_fullest_page_can_be_sent(owner, make):
    page = owner.get(f"{make(many(200)).url}edit/")
    words = "y" + many(150).replace("\n", "\ny") + "\nr2d2" * (lists.MAX_ROWS - 150)
    removed = {f"row-{row}-remove": "on" for row in range(200)}
    preview = send_again(owner, page, words=words, **removed)
    assert send_again(owner, preview).status_code == 303
    assert len(WordSet.objects.get().entries()) == 150


def test_a_double_tap_on_accept_makes_one_set(owner, make):
    preview = make("ox\nr2d2")
    assert send_again(owner, preview)["Location"] == send_again(owner, preview)["Location"]
    assert WordSet.objects.count() == 1


@pytest.mark.parametrize(
    ("page", "changes", "result"),
    [
        ("copy", {"word-2": "robot"}, ["hen", "robot"]),
        ("edit", {"word-2": "robot"}, ["ox", "hen", "robot"]),
        ("edit", {"word-1": ""}, ["ox"]),
    ],
)
def test_a_copy_and_an_edit_have_the_same_table(owner, make_set, page, changes, result):
    form = owner.get(f"{make_set('ox').get_absolute_url()}{page}/")
    response = send_again(owner, send_again(owner, form, words="hen\nr2d2"), **changes)
    assert texts(owner.get(response.url), ".word-list b") == result
