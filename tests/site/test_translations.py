import shutil
from datetime import date
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import formats, translation

from games import wording
from tests.processes import need
from tests.visitor import Visitor, parse, text

CODES = [code for code, _ in settings.LANGUAGES if code != "en"]


def catalogue(code, suffix="po", root=settings.LOCALE_PATHS[0]):
    path = Path(root) / translation.to_locale(code) / "LC_MESSAGES" / f"django.{suffix}"
    entries = polib.pofile(path) if suffix == "po" else polib.mofile(path)
    return {
        (entry.msgctxt, entry.msgid): [entry.msgstr]
        if not entry.msgid_plural
        else [*entry.msgstr_plural.values()]
        for entry in entries
    }


@pytest.fixture(scope="module")
def strings(tmp_path_factory):
    """What the source has now, extracted from a copy."""
    need("xgettext")
    copy = tmp_path_factory.mktemp("source")
    for folder in ["accounts", "games", "soldle", "templates"]:
        unwanted = shutil.ignore_patterns("locale", "__pycache__")
        shutil.copytree(settings.BASE_DIR / folder, copy / folder, ignore=unwanted)
    (copy / "locale").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(copy)
        call_command("makemessages", locale=["eo"], verbosity=0)
    return set(catalogue("eo", root=copy / "locale"))


@pytest.mark.parametrize("code", CODES)
@pytest.mark.processes
@pytest.mark.quick
def test_every_string_is_translated_and_compiled(strings, code):
    written = catalogue(code)
    assert strings ^ set(written) == set(), "run `make messages`"
    assert [string for string, forms in written.items() if not all(forms)] == []
    assert catalogue(code, "mo") == written, "run `make messages`"


@pytest.mark.parametrize("code", ["en", *CODES])
def test_the_helps_example_shows_a_doubled_letter(code):
    with translation.override(code):
        example = wording.example()
    lit = {letter for letter, state in example["tiles"] if state != "absent"}
    assert lit & {letter for letter, state in example["tiles"] if state == "absent"}
    assert len(example["legend"]) == 3


@pytest.mark.parametrize(
    ("asked", "lang", "direction"),
    [("fr-CA", "fr", None), ("pt-PT", "pt-br", None), ("he", "he", "rtl"), ("sv", "en", None)],
)
def test_the_interface_follows_the_browser_apart_from_the_puzzle(puzzle, asked, lang, direction):
    page = parse(Visitor(headers={"Accept-Language": asked}).get("/"))
    assert (page.html["lang"], page.html.get("dir")) == (lang, direction)
    assert (page.select_one("soldle-board")["lang"], page.select_one(".boards")["dir"]) == (
        "en",
        "ltr",
    )


def test_a_russian_date_has_its_month_in_the_genitive():
    with translation.override("ru"):
        assert formats.date_format(date(2026, 3, 8), "MONTH_DAY_FORMAT") == "8 марта"


def test_a_turkish_day_has_no_leading_zero():
    with translation.override("tr"):
        assert formats.date_format(date(2026, 3, 8), "MONTH_DAY_FORMAT") == "8 Mart"


def test_the_settings_offer_each_language_once(puzzle):
    options = parse(Visitor().get("/settings/")).select("[name=language] option")
    codes = [option["value"] for option in options]
    assert codes == ["auto", "en", *dict.fromkeys(CODES)]


def test_a_choice_in_the_settings_outranks_the_browser(puzzle):
    player = Visitor(headers={"Accept-Language": "fr"})
    player.post("/settings/", {"language": "es"})
    with translation.override("es"):
        expected = translation.gettext("Too short: use %(length)d letters") % {"length": 5}
    assert (
        text(player.guess("cra", htmx=False), ".message") == expected != "Too short: use 5 letters"
    )
    player.post("/settings/", {"language": "auto"})
    assert parse(player.get("/")).html["lang"] == "fr"


def test_a_newcomer_is_offered_their_own_languages_game(puzzle, language):
    url = language("fr", "école")
    assert (
        parse(Visitor(headers={"Accept-Language": "fr"}).get("/")).select_one("#offer")["href"]
        == url
    )
    assert not parse(Visitor().get("/")).select("#offer")


def test_the_rules_and_keys_that_are_drawn_once_follow_each_visitors_language(puzzle):
    def drawn(code):
        page = Visitor().get("/", headers={"Accept-Language": code})
        enter = parse(page).select_one("[data-key=Enter]")
        return enter["lang"], enter.text, text(page, "#help .legend li:last-child span")

    assert drawn("en") == ("en", "Enter", "Not in the word")
    lang, enter, legend = drawn("ja")
    assert lang == "ja"
    assert not (enter + legend).isascii()
