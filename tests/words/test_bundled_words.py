from functools import cache
from urllib.parse import quote

import pytest
from django.core.management import call_command

from games.languages import fixture_files, languages
from games.models import Word, WordList
from games.words import bundles
from games.words.exporting import as_csv
from tests.visitor import Visitor, board, parse, text
from tools.wordlists.hebrew_verbs import conjugations


def bundle_of(code):
    return bundles.Bundle(fixture_files("list.toml")[code].parent)


@cache
def rows_of(code):
    return {row.text: row for row in bundle_of(code).rows(languages()[code].alphabet)}


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "gamepad onsen padel captcha"),
        ("fr", "ninja sweat pesto coloc relou hashtag intro"),
        ("es", "kayak pádel osito póker ébola mamba rapel"),
        ("pt", "drone pesto tweet níver"),
        ("he", "אתרגע תשבשי אתעצל תנבחו נכאיב"),
        ("ja", "おくやみ しろいろ しつこく さっさと"),
        ("de", "größe tages heute kebab"),
        ("it", "città volpi sushi"),
        ("nl", "lijden crêpe appen"),
        ("pl", "żmija bramę yerba"),
        ("tr", "kızıl evden trend"),
        ("ru", "объём книгу драйв"),
    ],
)
def test_loanwords_modern_words_and_conjugations_are_accepted(code, words):
    assert {rows_of(code)[word].role for word in words.split()} <= {"guess", "answer"}


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "swept wrote took shrank forgave spook mecca"),
        ("fr", "raton parce"),
        ("es", "fraga murga silva"),
        ("pt", "novel apaga"),
    ],
)
def test_slurs_in_one_sense_names_rarities_and_dull_inflections_are_only_guesses(code, words):
    assert {rows_of(code)[word].role for word in words.split()} == {"guess"}


def test_a_word_that_is_also_a_slur_is_never_suggested():
    assert "raton" in bundle_of("fr").rude_words()


def test_a_past_form_that_is_a_word_in_its_own_right_is_an_answer():
    assert {rows_of("en")[word].role for word in ["broken", "drunk", "wound"]} == {"answer"}


@pytest.mark.parametrize(
    ("seen", "forms"),
    [
        ("לשבש שיבשו משבשים משבשת", "תשבשי שיבשה ישבשו"),
        ("להתרגש", "אתרגש נתרגש"),
        ("להסתכן להזדקן להצטלם", "אסתכן תזדקן נצטלם"),
        ("כותב כתבתי כתבנו כותבים", "כתבתם כתבתן תכתבי"),
    ],
)
def test_a_hebrew_verb_is_conjugated_from_a_few_of_its_forms(seen, forms):
    assert set(forms.split()) <= set(conjugations(seen.split()))


def test_a_hebrew_noun_is_not_conjugated():
    assert list(conjugations(["כלב", "לכלב", "כלבים", "כלבה"])) == []


def test_only_japanese_loanwords_are_in_katakana():
    assert {"フォーク", "ラーメン", "がっこう", "かまぼこ", "ひまわり"} <= rows_of("ja").keys()


def test_a_katakana_word_is_revealed_in_katakana_and_played_on_hiragana_tiles(language):
    url, player = language("ja", "ふぉーく"), Visitor()
    won = player.guess("ふぉーく", url)
    assert board(won) == ["ふぉーく GGGG"]
    assert text(won, "#answer") == "フォーク"
    assert parse(won).select_one("#answer a")["href"].endswith(quote("フォーク"))
    assert "フォーク" in player.get("/helper/?edition=ja&row=ふ.ぉ.ー.く.").text


def test_katakana_arrives_by_an_upgrade_and_survives_an_export_and_import(language, tmp_path):
    language("ja", "がっこう")
    fork = Word.objects.filter(key="ふぉーく")
    fork.update(text="ふぉーく", edited=False)
    bundles.load(bundles.Bundle(tmp_path / "ja"))
    assert fork.get().text == "フォーク"
    export = tmp_path / "ja.csv"
    export.write_text(as_csv(WordList.objects.get(slug="ja")), "utf-8")
    call_command("import_words", str(export), "--list", "copy", "--language", "ja")
    assert fork.get(word_list__slug="copy").text == "フォーク"
