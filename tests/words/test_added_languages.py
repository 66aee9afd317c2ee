"""Languages that an admin adds on the form."""

import pytest
from django.core.management import call_command

from games import cache, schedule
from games.languages import languages
from games.models import Edition, Language, Word, WordList, WordSet
from games.rules.keyboards import default_rows
from games.words import bundles
from tests.conftest import NOON
from tests.visitor import Visitor, board, parse, text

ADD = "/admin/games/language/add/"
LETTERS = "a b c ch d dd e f ff g ng h i j l ll m n o p ph r rh s t th u w y"
WELSH = {"code": "cy", "name": "Cymraeg", "letters": LETTERS}
GAME = "/play/gair/"


@pytest.fixture
def welsh(editor):
    editor.post(ADD, WELSH | {"folds": "w ŵ"})
    return Language.objects.get()


@pytest.fixture
def edit(editor, welsh):
    def edit(**changes):
        url = f"/admin/games/language/{welsh.pk}/change/"
        return editor.post(url, WELSH | {"folds": "w ŵ"} | changes)

    return edit


@pytest.fixture
def player(welsh):
    """Someone who has made one guess at LLYFR, which has four tiles."""
    words = welsh.lists().get()
    Word.objects.create(word_list=words, text="llyfr")
    edition = Edition.objects.create(slug="gair", name="Gair", word_list=words)
    schedule.pin(edition, NOON.date(), ["llyfr"])
    player = Visitor()
    player.guess("llawr", GAME)
    return player


def errors(response):
    return [each.text for each in parse(response).select(".errorlist li")]


def keys(response):
    return [row.get_text(" ", strip=True) for row in parse(response).select("#drawn .keys")]


def test_three_fields_add_a_language_and_lead_to_importing_into_its_list(editor):
    page = parse(editor.get(editor.post(ADD, WELSH)["Location"]))
    assert page.select_one("#import-form [name=word_list] [selected]").text == "Cymraeg"
    assert len(languages()["cy"].alphabet.fold("Llanelli")) == 6


@pytest.mark.parametrize(
    "typed", ["a, b, ĉ,", "A B Ĉ", "abĉ", "A a\r\nB b\r\n\r\nĈ ĉ", "a;b;c\u0302"]
)
def test_letters_as_people_type_them_give_the_clean_result(editor, typed):
    editor.post(ADD, {"code": " EO", "name": "Esperanto", "letters": typed})
    assert Language.objects.values_list("code", "letters").get() == ("eo", "a b ĉ")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"code": "es"}, "already has Español"),
        ({"code": "c y"}, "Use the letters a to z"),
        ({"letters": "a b b"}, "“b” is listed twice"),
        ({"letters": "abcdefg ch dd"}, "“abcdefg” looks like several letters"),
        ({"letters": "Aa Bb Cc"}, "“aa” looks like several letters"),
        ({"letters": "a b c…"}, "'…' is not a letter"),
        ({"letters": "A I İ"}, "Use small letters"),
        ({"letters": ", ,"}, "2 to 80 letters"),
        ({"letters": "a b ch", "keyboard": "a b"}, "differ in ch"),
        ({"keyboard": LETTERS}, "9 rows of 12 keys"),
        ({"folds": "â a"}, "“â”, which is not one of the letters"),
        ({"folds": "a"}, "add the forms"),
        ({"folds": "o ọ ọ\u0301"}, "“ọ\u0301” is several characters"),
        ({"capitals": "i"}, "not one letter and its capital"),
    ],
)
def test_a_mistake_gets_one_line_and_what_was_typed_is_kept(editor, typed, cause):
    refused = editor.post(ADD, WELSH | typed)
    [error] = errors(refused)
    assert cause in error
    assert text(refused, "[name=letters]") == (WELSH | typed)["letters"]
    assert not Language.objects.exists()


@pytest.mark.parametrize("folds", ["", "a â"])
def test_a_letters_apostrophe_may_be_typed_straight_or_curly(editor, folds):
    editor.post(ADD, {"code": "br", "name": "Brezhoneg", "letters": "a ch c'h m r", "folds": folds})
    fold = languages()["br"].alphabet.fold
    assert fold("marc’h") == fold("marc'h") != fold("march")


def test_a_code_is_refused_if_another_list_has_it_as_its_slug(editor):
    WordList.objects.create(slug="cy", name="Cycling", language="en")
    assert "“Cycling” has the slug cy" in errors(editor.post(ADD, WELSH))[0]


def test_only_those_who_may_import_words_may_add_a_language(editor, django_user_model):
    django_user_model.objects.get().groups.clear()
    assert editor.post(ADD, WELSH).status_code == 403


def test_a_preview_draws_the_keyboard_in_the_languages_capitals_and_saves_nothing(editor):
    typed = {"letters": "a ı i dž", "keyboard": "ıia\r\n\r\nDŽ", "_preview": "1"}
    assert keys(editor.post(ADD, WELSH | typed)) == ["I İ A", "Enter DŽ ⌫"]
    assert not Language.objects.exists()


@pytest.mark.parametrize("first", ["a", "\u4e00"])
def test_a_default_keyboard_has_each_letter_once_and_fits_a_phone(first):
    for count in range(2, 81):
        letters = [chr(ord(first) + index) for index in range(count)]
        rows = default_rows(letters, "ltr")
        assert sorted(key for row in rows for key in row) == letters
        assert len(rows) <= 9
        assert max(map(len, rows)) <= 10
        assert 1 <= len(rows[-1]) <= 7  # Enter and Backspace share it


def test_a_worker_finds_a_language_that_it_has_not_cached_yet(db, cache_clock):
    assert "cy" not in list(languages())
    Language.objects.create(**WELSH)
    assert languages()["cy"].name == "Cymraeg"


def test_another_workers_edit_arrives_within_seconds(player, cache_clock):
    assert not parse(player.get(GAME)).select("[data-key=z]")
    Language.objects.update(letters=f"{LETTERS} z")
    cache_clock.now += cache.FRESH_SECONDS + 1
    assert parse(player.get(GAME)).select("[data-key=z]")


def test_a_guess_in_an_added_language_takes_three_queries(player, django_assert_num_queries):
    action, fields = player.form(GAME)
    with django_assert_num_queries(3):
        assert player.send(action, fields | {"guess": "llais"}, True).status_code == 200


def test_system_checks_need_no_database():
    call_command("check")  # pytest-django fails any query here


def test_anything_can_be_mended_until_the_language_has_words(edit):
    assert edit(code="hr", name="Hrvatski", letters="a b dž", folds="").status_code == 302
    renamed = WordList.objects.values_list("slug", "name").get(language="hr")
    assert renamed == ("hr", "Hrvatski")
    assert not WordList.objects.filter(language="cy").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"letters": LETTERS.replace(" ll", "")}, "“ll” can’t be removed"),
        ({"letters": f"{LETTERS} fr"}, "“fr” can’t become one tile"),
        ({"letters": f"{LETTERS} '"}, "“'” counts as can’t change"),
        ({"folds": ""}, "“ŵ” counts as can’t change"),
        ({"folds": "u ŵ"}, "“ŵ” counts as can’t change"),
        ({"code": "cym"}, "code can’t change"),
    ],
)
def test_an_edit_that_could_spoil_a_stored_game_is_refused(edit, player, change, cause):
    before = Language.objects.values().get()
    Word.objects.filter(word_list__language="cy").delete()  # the game still has its words
    [error] = errors(edit(**change))
    assert cause in error
    assert Language.objects.values().get() == before


def test_a_game_goes_on_after_new_letters_forms_and_a_new_order(edit, player):
    letters = " ".join(["z", "dž", *reversed(LETTERS.split())])
    assert edit(letters=letters, folds="w ŵ\ny ŷ").status_code == 302
    cache.clear_all()
    player.guess("llŷfr", GAME)
    assert board(player.get(GAME)) == ["llawr G--G", "llyfr GGGG"]


def test_an_unused_language_is_deleted_with_its_empty_list(editor, welsh):
    editor.post(f"/admin/games/language/{welsh.pk}/delete/", {"post": "yes"})
    assert not Language.objects.exists()
    assert not welsh.lists().exists()


def test_a_language_with_words_cannot_be_deleted(editor, welsh, player):
    refused = editor.post(f"/admin/games/language/{welsh.pk}/delete/", {"post": "yes"})
    assert "Word list: Cymraeg" in refused.text
    assert Language.objects.exists()


def test_sets_and_challenges_can_be_made_in_an_added_language(editor, welsh):
    link = Visitor().post("/challenges/new/", {"word": "llyfr", "language": "cy"})["Location"]
    friend = Visitor()
    friend.guess("llawr", link)
    assert board(friend.get(link)) == ["llawr G--G"]
    editor.post("/sets/new/", {"name": "Wythnos 3", "words": "llyfr", "language": "cy"})
    assert WordSet.objects.get().words.get().puzzle.length == 4


@pytest.mark.parametrize("change", [{"slug": "welsh"}, {"language": "en"}])
def test_a_languages_main_list_stays_its_main_list(editor, welsh, change):
    fields = {"name": "Geiriau", "slug": "cy", "language": "cy"} | change
    editor.post(f"/admin/games/wordlist/{welsh.lists().get().pk}/change/", fields)
    assert WordList.objects.dictionaries().get(language="cy").name == "Geiriau"


def test_an_admins_language_wins_over_a_later_folder_with_its_code(player, settings, tmp_path):
    (folder := tmp_path / "cy").mkdir()
    (folder / "language.toml").write_text('name = "Welsh"\nletters = "ab"\nkeyboard = ["ab"]')
    (folder / "list.toml").write_text('name = "Welsh"\nlanguage = "cy"')
    (folder / "answers.txt").write_text("abba")
    settings.SOLDLE_FIXTURE_DIRS = [tmp_path]
    languages.cache_clear()
    try:
        for bundle in bundles.outdated():
            bundles.load(bundle)
        assert board(player.get(GAME)) == ["llawr G--G"]
        assert [word.text for word in Word.objects.filter(word_list__language="cy")] == ["llyfr"]
    finally:
        languages.cache_clear()
