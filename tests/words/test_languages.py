import unicodedata

import pytest
from django.core.exceptions import ImproperlyConfigured

from games import cache
from games.languages import fixture_files, languages
from games.models import Puzzle, WordList
from games.words import bundles, lexicon
from tests.visitor import Visitor, board, parse, text


@pytest.mark.parametrize(
    "code", ["en", "fr", "es", "pt", "he", "ja", "de", "it", "nl", "pl", "tr", "ru"]
)
def test_each_edition_has_two_years_of_answers_and_every_word_can_be_typed(code):
    bundle, language = bundles.Bundle(fixture_files("list.toml")[code].parent), languages()[code]
    rows = list(bundle.rows(language.alphabet))
    assert len({row.key for row in rows}) == len(rows)
    assert set("".join(row.key for row in rows)) <= set("".join(language.keyboard))
    answers = {row.key for row in rows if row.role == "answer"}
    assert not answers & set(map(language.alphabet.fold, bundle.rude_words()))
    for edition in bundle.editions.values():
        assert (
            sum(edition["min_length"] <= len(key) <= edition["max_length"] for key in answers)
            >= 730
        )


@pytest.mark.parametrize(
    ("slug", "word", "typed", "tiles"),
    [
        ("fr", "école", "ECOLE", "école"),
        ("fr", "cœur", "cœur", "coeur"),
        ("es", "sueño", unicodedata.normalize("NFD", "SUEÑO"), "sueño"),
        ("pt", "ações", "acoes", "ações"),
        ("he", "שולחן", "שולחנ", "שולחן"),
        ("ja", "がっこう", "ガッコウ", "がっこう"),
    ],
)
def test_a_word_is_one_guess_however_it_is_typed(language, slug, word, typed, tiles):
    won = Visitor().guess(typed, language(slug, word))
    assert board(won) == [f"{tiles} {'G' * len(tiles)}"]
    assert text(won, "#answer") == word


@pytest.mark.parametrize(
    ("slug", "word", "guess", "marks"),
    [
        ("es", "sueño", "sueno", "GGG-G"),
        ("ja", "がっこう", "かつこう", "--GG"),
        ("he", "שולחן", "נחמדה", "YY---"),
    ],
)
def test_each_language_has_its_own_idea_of_a_letter(language, slug, word, guess, marks):
    assert board(Visitor().guess(guess, language(slug, word, guess))) == [f"{guess} {marks}"]


def test_hebrew_is_shared_right_to_left(language):
    won = Visitor().guess("שולחן", language("he", "שולחן"))
    assert text(won, "#share-text") == "Soldle עברית\u200e #161 1/6\n\n\u200f🟩🟩🟩🟩🟩"


def test_a_worker_loads_only_the_words_being_played(language):
    language("es", "sueño")
    url = language("fr", "école", "table")
    cache.clear_all()
    Visitor().play("table", url=url)
    played = Puzzle.objects.get(is_started=True)
    assert list(lexicon._read_shelf.cache) == [(played.word_list, 5)]


AZERBAIJANI = {
    "language.toml": """
        name = "Azərbaycanca"
        letters = "abcçdeəfgğhxıijkqlmnoöprsştuüvyz"
        keyboard = ["qüertyuiopöğ", "asdfghjklıə", "zxcvbnmçş"]
        capitals = { i = "İ", "ı" = "I" }
    """,
    "list.toml": """
        name = "Azərbaycanca"
        language = "az"
        editions.az = { name = "Söz", first_date = 2026-01-01, min_length = 5, max_length = 5 }
    """,
    "answers.txt": "QIZIL",
    "guesses.txt": "ilkin",
}


@pytest.fixture
def azerbaijani(db, clock, settings, tmp_path):
    """A language's folder, in a site's data folder."""
    assert settings.SOLDLE_FIXTURE_DIRS[-1] == settings.SOLDLE_DATA_DIR / "fixtures"
    settings.SOLDLE_FIXTURE_DIRS = [tmp_path]
    folder = tmp_path / "az"
    folder.mkdir()
    for name, content in AZERBAIJANI.items():
        (folder / name).write_text(content, "utf-8")
    languages.cache_clear()
    yield folder
    languages.cache_clear()


def test_a_folder_of_data_adds_azerbaijani_with_its_two_letters_i(azerbaijani):
    [bundle] = bundles.outdated()
    bundles.load(bundle)
    player = Visitor()
    assert {"i", "ı"} < {
        key["data-key"] for key in parse(player.get("/play/az/")).select("[data-key]")
    }
    assert board(player.guess("İLKİN", "/play/az/")) == ["ilkin -Y---"]
    assert text(player.guess("qizil", "/play/az/"), ".message").startswith("QİZİL is not")
    assert board(player.guess("QIZIL", "/play/az/")) == ["qızıl GGGGG"]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("language.toml", "name = ", "is not TOML"),
        ("language.toml", 'name = "T"', "needs: letters, keyboard"),
        ("language.toml", 'name = "T"\nletters = "ab"\nkeyboard = ["a"]', "differ in b"),
        ("list.toml", 'name = "T"\nlanguage = "xx"', "no language.toml"),
        ("list.toml", 'name = "T"\nlanguage = "az"\n[editions.az]\ntrys = 3', "unknown trys"),
        ("answers.txt", "water", "'water' is not a word"),
    ],
)
def test_a_faulty_folder_names_its_file_and_the_cause(azerbaijani, name, content, reason):
    (azerbaijani / name).write_text(content)
    with pytest.raises(ImproperlyConfigured, match=reason):
        [bundles.load(bundle) for bundle in bundles.outdated()]


def test_a_hebrew_word_from_no_list_still_ends_in_its_final_letter(language):
    url, player = language("he", "שולחן"), Visitor()
    assert "קקקקם" in text(player.guess("קקקקמ", url), ".message")
    link = Visitor().post("/challenges/new/", {"word": "שלום"})["Location"]
    player.play("חלומ", url=link)
    assert board(player.get(link)) == ["חלום -GGG"]


@pytest.mark.parametrize(("slug", "answer"), [("es", "sueño"), ("fr", "école"), ("he", "שולחן")])
def test_a_word_blocked_at_another_length_cannot_be_set_and_makes_no_dictionary(
    language, slug, answer
):
    language(slug, answer)
    words = WordList.objects.get(slug=slug)
    [blocked, *_] = words.words.filter(role="blocked", length=4)
    refused = Visitor().post("/challenges/new/", {"word": blocked.text, "language": slug})
    assert "is not allowed" in text(refused, ".errorlist")
    assert not words.is_dictionary_at(4)
