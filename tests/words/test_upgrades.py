"""A release that brings a new language takes nothing that the site already uses."""

import io
import shutil

import pytest
from django.core.management import call_command

from games import cache, decency
from games.languages import languages
from games.models import Edition, Seed, Word, WordList
from games.words import bundles
from soldle.management.commands import prepare
from tests.lists import make_list
from tests.visitor import Visitor, parse

LANGUAGE = 'name = "{name}"\nletters = "{letters}"\nkeyboard = ["{letters}"]\n'
LIST = 'name = "{name}"\nlanguage = "{language}"\n[editions.eo]\nname = "{name}"\n'
SHIPPED = {
    "language.toml": LANGUAGE.format(name="Esperanto", letters="abcĉdeo"),
    "list.toml": LIST.format(name="Esperanto", language="eo"),
    "answers.txt": "ĉeboa",
    "decency.toml": 'words = "abba"',
}
OWN_LANGUAGE = {"language.toml": LANGUAGE.format(name="Ours", letters="abxyz")}


def own_list(language):
    return {"list.toml": LIST.format(name="Ours", language=language), "answers.txt": "abbay"}


@pytest.fixture
def start(puzzle, settings, tmp_path, monkeypatch):
    """Runs `prepare` after writing these files to the release's folder and the site's own."""
    (tmp_path / "shipped/en").mkdir(parents=True)
    shutil.copy(settings.BASE_DIR / "fixtures/en/language.toml", tmp_path / "shipped/en")
    settings.SOLDLE_FIXTURE_DIRS = [tmp_path / "shipped", tmp_path / "own"]
    Seed.objects.get_or_create(name="edition:classic")
    Edition.objects.update(is_bundled=True, is_listed=True)
    monkeypatch.setattr(prepare.Command, "collect_static_files", lambda _: None)

    def forget():
        languages.cache_clear()
        decency.word_filter.cache_clear()
        cache.clear_all()

    def start(**folders):
        for folder, files in folders.items():
            (tmp_path / folder / "eo").mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (tmp_path / folder / "eo" / name).write_text(content, "utf-8")
        forget()
        call_command("prepare", verbosity=0, stdout=(output := io.StringIO()))
        return output.getvalue().splitlines()

    yield start
    forget()


def stored():
    lists = WordList.objects.values_list("slug", "name", "language", "is_public", "is_dictionary")
    return list(lists), list(Word.objects.order_by("pk").values()), list(Edition.objects.values())


def assert_left_alone(start, reason):
    """By the upgrade, by the next start, and by the release after it."""
    before = stored()
    for files in [SHIPPED, {}, {"answers.txt": "deĉoa"}]:
        assert start(shipped=files) == [
            f"Left out the bundled list “Esperanto” and its editions: this site has {reason}."
        ]
        assert stored() == before


def test_an_ordinary_site_gets_the_new_edition_and_may_correct_its_folder(start):
    assert start(shipped=SHIPPED) == []
    edition = Edition.objects.get(slug="eo", is_listed=True, is_bundled=True)
    assert (
        start(own={"language.toml": SHIPPED["language.toml"]}, shipped={"answers.txt": "dae"}) == []
    )
    assert [word.key for word in edition.word_list.words.all()] == ["dae"]
    assert decency.is_rude_word("abba", "eo")


def test_an_editions_address_is_not_taken(start):
    Edition.objects.create(slug="eo", name="Ours", word_list=make_list("ours", ["mochi"]))
    before = list(Edition.objects.values())
    [line] = start(shipped=SHIPPED)
    assert "“Esperanto”: another edition has the address “eo”" in line
    assert start(shipped={"answers.txt": "deĉoa"}) == []
    assert list(Edition.objects.values()) == before


def test_an_edition_is_not_taken_for_a_languages_game_by_its_address(puzzle):
    words = make_list("ours", ["mochi"])
    Edition.objects.create(slug="fr", name="Fun Run", word_list=words, is_listed=True)
    Edition.objects.update(is_listed=True)
    assert not parse(Visitor(headers={"Accept-Language": "fr"}).get("/")).select("#offer")
    assert not parse(Visitor().get("/")).select("link[hreflang]")


def test_an_admins_list_is_not_filled(start):
    words = make_list("eo", ["mochi"])
    assert_left_alone(start, "its own list “eo”")
    assert bundles.bundle_of(words) is None


def test_a_list_made_in_place_of_a_deleted_one_is_not_filled(start):
    start(shipped=SHIPPED)
    Edition.objects.get(slug="eo").puzzles.all().delete()
    Edition.objects.get(slug="eo").delete()
    WordList.objects.get(slug="eo").delete()
    words = WordList.objects.create(slug="eo", name="Ours", language="en")
    Word.objects.create(word_list=words, text="mochi")
    assert_left_alone(start, "its own list “eo”")
    assert bundles.bundle_of(words) is None


@pytest.mark.parametrize("files", [OWN_LANGUAGE, OWN_LANGUAGE | own_list("eo")])
def test_a_language_in_the_data_folder_gets_no_bundled_words_or_rude_words(start, files):
    start(own=files)
    assert_left_alone(start, "its own language with the code “eo”")
    assert not decency.is_rude_word("abba", "eo")


def test_a_list_in_the_data_folder_stays_the_sites_own_even_without_its_folder(start, tmp_path):
    start(own=own_list("en"))
    assert_left_alone(start, "its own list “eo”")
    start(own={"list.toml": own_list("en")["list.toml"] + '[editions.more]\nname = "More"'})
    assert not Edition.objects.get(slug="more").is_bundled
    shutil.rmtree(tmp_path / "own/eo")
    assert_left_alone(start, "its own list “eo”")


@pytest.mark.parametrize("change", [None, {"is_listed": False}, {"is_active": False}])
def test_a_site_that_shows_only_its_own_editions_gets_no_more(start, set_site, change):
    if change:
        Edition.objects.update(**change)
    else:
        set_site(only_own_editions=True)
    [line] = start(shipped=SHIPPED)
    assert "“Esperanto”: this site shows only its own editions" in line
    assert start(shipped={"answers.txt": "deĉoa"}) == []
    assert not Edition.objects.filter(slug="eo").exists()
