from itertools import product

import pytest
from bs4 import BeautifulSoup
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Word, WordList
from tests.lists import make_list
from tests.visitor import fields_of, parse
from tests.words.samples import HEADER, ROWS, WORDS, as_workbook, stored

URL = "/admin/games/wordlist/import/"
NEW = {"name": "Clase de 3.º", "language": "es"}
IMPORTER = ["add_word", "change_word"]


def preview(client, **fields):
    response = client.post(URL, fields)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def confirm(client, page):
    return client.post(URL, {"token": page.select_one("[name=token]")["value"]})


def submit(client, page, **changes):
    """Posts the preview's form as a browser does. None clears a checkbox."""
    fields = {}
    for field in page.select("#import-form :is(input, select)[name]"):
        if field.name == "select":
            fields[field["name"]] = field.select_one("[selected]")["value"]
        elif field["type"] != "checkbox" or field.has_attr("checked"):
            fields[field["name"]] = field.get("value", "on")
    return client.post(URL, {k: v for k, v in (fields | changes).items() if v is not None})


def redraw(client, page, **changes):
    return BeautifulSoup(submit(client, page, redraw="", **changes).content, "html.parser")


def shown_words(page):
    return [[cell.text for cell in row.select("td")][::2] for row in page.select(".words tbody tr")]


def test_an_unsure_reading_is_not_imported_until_it_is_answered(admin_client):
    page = preview(admin_client, pasted="sol,sun\nluna,moon", **NEW)
    assert "could be a word or the clue" in page.select_one("#question").text
    assert page.select("[value=Import]") == []
    confirm(admin_client, page)
    assert not WordList.objects.exists()
    submit(admin_client, redraw(admin_client, page))
    assert dict(Word.objects.values_list("key", "clue")) == {"sol": "sun", "luna": "moon"}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"has_header": "on"}, [["gato", "hace miau"]]),
        ({"column_1": "-"}, [["animal", ""], ["gato", ""]]),
        ({"column_0": "clue", "column_1": "word"}, [["dato", "animal"]]),
        ({"every_cell": "on"}, [["animal", ""], ["dato", ""], ["gato", ""]]),
    ],
)
def test_a_correction_is_drawn_and_then_imported_as_drawn(admin_client, changes, words):
    page = preview(admin_client, pasted="animal,dato\ngato,hace miau", **NEW)
    page = redraw(admin_client, page, **changes)
    assert shown_words(page) == words
    submit(admin_client, page)
    assert [list(row) for row in Word.objects.order_by("key").values_list("text", "clue")] == words


def test_a_choice_that_was_never_drawn_is_drawn_instead_of_imported(admin_client):
    page = preview(admin_client, pasted="word,clue\ngato,hace miau", **NEW)
    assert b"Nothing is imported yet" in submit(admin_client, page, column_1="-").content
    assert not WordList.objects.exists()


def test_two_word_columns_are_asked_about(admin_client):
    page = preview(admin_client, pasted="word,clue\ngato,cat", **NEW)
    page = redraw(admin_client, page, column_1="word")
    assert "Set one column to “Word”" in page.select_one("#question").text


def test_another_encoding_can_be_chosen_and_an_impossible_one_is_explained(admin_client):
    file = SimpleUploadedFile("words.txt", "força".encode("cp850"))
    page = preview(admin_client, file=file, name="Turma", language="pt")
    assert shown_words(redraw(admin_client, page, encoding="cp850")) == [["força", ""]]
    assert "not in UTF-8" in redraw(admin_client, page, encoding="utf_8").text


@pytest.mark.processes
def test_another_sheet_has_its_columns_guessed_afresh(admin_client):
    data = as_workbook([HEADER, *ROWS], [["Brilla de día", "sol"], ["Sale de noche", "luna"]])
    page = preview(admin_client, file=SimpleUploadedFile("clase.xlsx", data), **NEW)
    submit(admin_client, redraw(admin_client, page, sheet="Hoja2"))
    assert Word.objects.get(key="luna").clue == "Sale de noche"


def test_the_words_that_the_file_lacks_are_named_and_removed_on_request(admin_client, staff):
    word_list = make_list("mine", ["crane", "zebra"], ["knoll"])
    page = preview(admin_client, pasted="crane", word_list=word_list.pk)
    assert "2, starting with zebra, knoll" in page.select_one("#missing").text
    submit(admin_client, page, replace="on")
    assert list(stored(word_list)) == ["crane"]

    editor = staff(*IMPORTER)
    page = preview(editor, pasted="token", word_list=word_list.pk)
    assert page.select("[name=replace]") == []
    assert submit(editor, page, replace="on").status_code == 403


def test_a_preview_shows_counts_and_bad_lines_and_writes_nothing(admin_client):
    page = preview(admin_client, pasted="\nmesa\nr2d2\nMesa\nsol", **NEW)
    assert (
        "2 new, 0 changed, 0 unchanged, 1 duplicate, 1 rejected" in page.select_one("#outcome").text
    )
    assert "Line 3“r2d2” has “2”" in page.select_one("#rejected").text
    assert not WordList.objects.exists()


@pytest.mark.processes
def test_confirming_makes_the_list_and_leads_on_to_its_edition(admin_client):
    file = SimpleUploadedFile("clase.xlsx", as_workbook([HEADER, *ROWS]))
    response = confirm(admin_client, preview(admin_client, file=file, **NEW))
    word_list = WordList.objects.get(slug="clase-de-3o", is_public=False)
    assert set(stored(word_list)) == set(WORDS)
    assert response.url == f"/admin/games/edition/add/?word_list={word_list.pk}"
    entry = LogEntry.objects.get()
    assert entry.get_edited_object() == word_list
    assert entry.change_message.startswith("Imported “clase.xlsx”: 4 new")


def test_a_list_that_has_an_edition_leads_to_its_words(admin_client, classic):
    page = preview(admin_client, pasted="mochi", word_list=classic.word_list_id, role="guess")
    assert confirm(admin_client, page).url.startswith("/admin/games/word/?")
    assert Word.objects.get(key="mochi").role == "guess"


def test_a_new_list_s_slug_is_free_and_no_language_s_code(admin_client):
    for name in ["ES", "ES", "単語"]:
        confirm(admin_client, preview(admin_client, pasted="sol", name=name, language="es"))
    assert {each.slug for each in WordList.objects.all()} == {"es-2", "es-3", "words"}


def test_confirming_twice_imports_once(admin_client):
    page = preview(admin_client, pasted="sol", **NEW)
    confirm(admin_client, page)
    assert confirm(admin_client, page).url == URL
    assert WordList.objects.count() == 1


def test_a_preview_is_confirmed_only_by_its_user_and_only_while_it_is_their_latest(
    admin_client, staff
):
    first = preview(admin_client, pasted="sol", **NEW)
    confirm(staff(*IMPORTER, "add_wordlist"), first)
    preview(admin_client, pasted="luna", **NEW)
    confirm(admin_client, first)
    assert not WordList.objects.exists()


def test_a_word_blocked_since_the_preview_stays_blocked(admin_client, classic):
    page = preview(admin_client, pasted="geese", word_list=classic.word_list_id, role="answer")
    Word.objects.filter(key="geese").update(role="blocked")
    confirm(admin_client, page)
    assert Word.objects.get(key="geese").role == "blocked"


def test_a_list_deleted_since_the_preview_is_not_written_to(admin_client):
    word_list = WordList.objects.create(slug="gone", **NEW)
    page = preview(admin_client, pasted="sol", word_list=word_list.pk)
    word_list.delete()
    assert confirm(admin_client, page).url == URL


def test_many_bad_lines_are_capped_and_nothing_is_offered_for_import(admin_client):
    page = preview(admin_client, pasted="\n".join(f"a{n}" for n in range(620)), **NEW)
    assert len(page.select("#rejected tr")) == 500
    assert "And 120 more" in page.text
    assert page.select("[value=Import]") == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (NEW, "Choose a file, or paste"),
        ({"pasted": "sol"}, "Name the new list"),
        ({"pasted": "sol", "name": "Clase"}, "Choose the language"),
        ({"pasted": '["sol"', **NEW}, "not valid JSON"),
        ({"pasted": "s\0l", **NEW}, "Null characters"),
    ],
)
def test_a_mistake_is_explained_on_the_form(admin_client, fields, cause):
    assert cause in preview(admin_client, **fields).select_one(".errorlist").text


def test_too_long_a_paste_is_told_to_use_a_file(staff):
    client = staff(*IMPORTER, enforce_csrf_checks=True)
    pasted = "\n".join(map("".join, product("abcdefghijklmn", repeat=5)))
    assert "too much to paste" in preview(client, pasted=pasted).text


def test_an_import_needs_its_csrf_token(staff, classic):
    client = staff(*IMPORTER, enforce_csrf_checks=True)
    fields = {"pasted": "mochi", "word_list": classic.word_list_id}
    client.get(URL)
    assert client.post(URL, fields).status_code == 403
    assert "Nothing is saved yet" in (
        preview(client, csrfmiddlewaretoken=client.cookies["csrftoken"].value, **fields).text
    )


def test_importing_needs_the_right_to_add_and_change_words(staff, client):
    assert client.get(URL).status_code == 302
    assert [staff(only).get(URL).status_code for only in IMPORTER] == [403, 403]


def test_a_new_list_needs_the_right_to_add_lists(staff):
    assert (
        "required" in preview(staff(*IMPORTER), pasted="sol", **NEW).select_one(".errorlist").text
    )


def test_an_import_removes_no_word_that_its_preview_did_not_count(admin_client, classic):
    def press_import(page):
        fields = fields_of(parse(page).select_one("#import-form"))
        return admin_client.post(URL, fields | {"replace": "on"})

    page = admin_client.post(URL, {"pasted": "crane", "word_list": classic.word_list_id})
    classic.word_list.words.create(text="zesty")
    page = press_import(page)
    assert "Nothing is imported yet" in page.text
    assert classic.word_list.words.filter(key="zesty").exists()
    press_import(page)
    assert classic.word_list.words.count() == 1
