"""Definitions: editing, importing, upgrading, and keeping them back until a game is over."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from games import schedule
from games.languages import languages
from games.models import Edition, Puzzle, Word, WordList
from games.words import bundles, exporting, importing, restoring
from games.words.definitions import definitions_of
from games.words.files import reader
from tests.site.routes import urls
from tests.visitor import Visitor, parse
from tests.words.test_bundles import ship  # noqa: F401
from tests.words.test_commands import bring  # noqa: F401
from tests.words.test_import_page import preview, redraw, submit

SECRET = "a doubter of motives"


def read(text, **options):
    return reader.read(text.encode(), languages()["en"], reader.Options(**options))


def defined():
    return dict(Word.objects.exclude(definition="").values_list("key", "definition"))


def test_one_query_gives_only_the_definitions_asked_for(classic, django_assert_num_queries):
    Word.objects.filter(key__in=["cynic", "knoll"]).update(definition="something")
    with django_assert_num_queries(1):
        found = definitions_of(classic.word_list_id, ["cynic", "crane", "zzzzz"])
    assert found == {"cynic": "something"}
    assert definitions_of(classic.word_list_id + 1, ["cynic"]) == {}


@pytest.mark.parametrize(
    ("text", "clue", "definition"),
    [
        ("word,definition\ncrane,a bird", "a bird", None),
        ("Term,Meaning\ncrane,a bird", "a bird", None),
        ("word,definition,hint\ncrane,a bird,it wades", "a bird", None),
        ("word,definition,clue\ncrane,a bird,it wades", "it wades", "a bird"),
        ("word,hint,Meaning\ncrane,it wades,a bird", "it wades", "a bird"),
        ("word,clue,definition\ncrane,,a bird, tall", "", "a bird, tall"),
        ("word,clue,translation\ncrane,it wades,grulla", "it wades", None),
        ('[{"word": "crane", "clue": "it wades", "definition": "a bird"}]', "it wades", "a bird"),
    ],
)
def test_a_definition_header_is_the_clue_unless_another_column_is(text, clue, definition):
    reading = read(text)
    assert (reading.words["crane"].clue, reading.words["crane"].definition) == (clue, definition)
    assert any("read as the clue" in note for note in reading.notes) == (clue == "a bird")


@pytest.mark.parametrize(("cell", "cause"), [("so " * 101 + "on", "305"), ("a\x07b", "U+0007")])
def test_an_unfit_definition_is_reported_and_the_rest_of_its_row_is_read(cell, cause):
    reading = read(f"word,clue,definition\ncrane,it wades,{cell}")
    assert (reading.words["crane"].clue, reading.words["crane"].definition) == ("it wades", None)
    assert cause in reading.skipped[-1].reason


def test_importing_definitions_changes_nothing_else(classic, bring):  # noqa: F811
    def everything_else():
        words = Word.objects.values_list("key", "text", "role", "clue", "frequency")
        return sorted(words), list(Puzzle.objects.order_by("pk").values())

    Word.objects.filter(key="crane").update(clue="it wades", frequency=3.5)
    schedule.deal_ahead(classic)
    before = everything_else()
    assert len(before[1]) > 5
    text = "word,meaning\ncrane,a bird\nalley,a lane"
    assert "2 changed" in bring(text, "--columns", "word,definition", into="en")
    assert (everything_else(), defined()) == (before, {"crane": "a bird", "alley": "a lane"})


def test_the_previews_menu_makes_a_column_the_definition(classic, admin_client):
    page = preview(
        admin_client, pasted="word,meaning\ncrane,a bird", word_list=classic.word_list_id
    )
    page = redraw(admin_client, page, column_1="definition")
    cells = [cell.get_text(" ", strip=True) for cell in page.select("#changes tbody :is(th, td)")]
    assert cells == ["crane Definition", "(empty)", "a bird"]
    submit(admin_client, page)
    assert defined() == {"crane": "a bird"}


def test_an_export_comes_back_with_only_its_edits(classic):
    given = {"crane": '=a bird, "tall";\n-or not', "knoll": "a hill", "shake": "to quiver"}
    for key, definition in given.items():
        Word.objects.filter(key=key).update(definition=definition)
    text = exporting.as_csv(classic.word_list)
    assert "'=a bird" in text
    edited = text.replace("a hill", "a small hill").replace("to quiver", "")
    assert len(importing.carry_out(classic.word_list, read(edited)).changed) == 2
    assert defined() == {"crane": given["crane"], "knoll": "a small hill"}
    importing.carry_out(classic.word_list, read("word,clue\nknoll,a rise"))
    assert defined()["knoll"] == "a small hill"


def test_an_editor_writes_a_definition_on_the_words_page(editor):
    url = f"/admin/games/word/{Word.objects.get(key='crane').pk}/change/"
    send = editor.drawn(url, "#word_form")
    assert "unprintable" in parse(send(definition="a\x07bird")).select_one(".errorlist").text
    editor.drawn(url, "#word_form")(definition="a bird")
    assert defined() == {"crane": "a bird"}


@pytest.fixture
def ship_defined(ship, tmp_path):  # noqa: F811
    def ship_defined(**definitions):
        lines = (f"{word}\t{definition}" for word, definition in definitions.items())
        (tmp_path / "tiny/definitions.txt").write_text("\n".join(lines))
        ship(*definitions)

    return ship_defined


def test_words_edited_before_there_were_definitions_get_theirs(ship, ship_defined):  # noqa: F811
    ship("crane", "knoll", "shake", "float")
    Word.objects.filter(key="crane").update(role="guess", clue="it wades")
    Word.objects.filter(key="shake").update(definition="mine")
    Word.objects.get(key="float").delete()
    ship_defined(crane="a bird", knoll="a hill", shake="to quiver", float="to drift")
    assert defined() == {"crane": "a bird", "knoll": "a hill", "shake": "mine"}
    crane = Word.objects.get(key="crane")
    assert (crane.role, crane.clue, crane.edited) == ("guess", "it wades", True)


def test_an_upgrade_keeps_a_definition_that_an_admin_wrote_or_cleared(ship_defined):
    ship_defined(crane="a bird", knoll="a hill", shake="to quiver")
    Word.objects.filter(key="crane").update(definition="mine")
    Word.objects.filter(key="shake").update(definition="")
    ship_defined(crane="a tall bird", knoll="a small hill", shake="to tremble")
    assert defined() == {"crane": "mine", "knoll": "a small hill"}

    word_list = WordList.objects.get()
    edits = restoring.edits(word_list, bundles.bundle_of(word_list))
    restoring.restore(word_list, edits, remove_added=False)
    assert defined() == {"crane": "a tall bird", "knoll": "a small hill", "shake": "to tremble"}


def test_a_bundles_bad_definition_is_named(ship_defined):
    with pytest.raises(ImproperlyConfigured, match=r"definitions\.txt: 'crane"):
        ship_defined(crane="long " * 100)


@pytest.mark.slow
def test_no_address_sends_a_definition_during_a_game(editions, values):
    Word.objects.update(definition=SECRET)
    Edition.objects.update(show_clue=True)
    visitor = Visitor()
    replies = [
        visitor.guess("slows"),
        visitor.guess("balls", htmx=False),
        visitor.post("/checkword", {"word": "shows"}, "application/json"),
    ]
    addresses = [*urls(values), *(f"/play/{slug}/" for slug in editions)]
    for headers in ({}, {"HX-Request": "true"}):
        replies += [visitor.get(url, headers=headers, follow=True) for url in addresses]
    shown = [reply for reply in replies if reply.status_code == 200 and not reply.streaming]
    assert len(shown) > 50
    assert [each.request["PATH_INFO"] for each in shown if SECRET.encode() in each.content] == []
    visitor.play("cynic")
    assert SECRET in parse(visitor.get("/")).select_one("#definition").text
