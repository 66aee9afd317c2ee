import pytest

from tests.visitor import Visitor

GAMES = {
    "fr": ("école", "arbre"),
    "fr-long": ("fenêtre", "famille"),
    "es": ("sueño", "árbol"),
    "pt": ("ações", "avião"),
    "he": ("שולחן", "מכונה"),
    "ja": ("がっこう", "ともだち"),
}


@pytest.mark.parametrize("slug", GAMES)
def test_a_game_in_each_language_on_its_own_keyboard(device, language, slug):
    answer, miss = GAMES[slug]
    tab = device(locale=slug[:2])
    tab.goto(language(slug, answer, miss))
    assert tab.violations() == []
    tab.keyboard.press("Escape")
    for turn, word in enumerate([miss, answer], 1):
        for letter in [
            *tab.locator("soldle-keyboard").evaluate("(k, w) => k.fold(w)", word),
            "Enter",
        ]:
            tab.locator(f"[data-key='{letter}']").click()
        tab.expect("#turn").to_have_value(str(turn))
        tab.expect_row(turn - 1, word)
        assert (tab.violations(), tab.overflows()) == ([], {"x": False, "y": False})
    tab.expect("#answer").to_have_text(answer)


def test_the_longest_enter_label_fits_in_the_fullest_row(device, language):
    tab = device(locale="fr").begin(language("ru", "книга"))
    spare = tab.locator("[data-key=Enter]").evaluate("""(key) => {
      const label = new Range();
      label.selectNodeContents(key);
      return key.getBoundingClientRect().width - label.getBoundingClientRect().width;
    }""")
    assert spare >= 3
    assert not tab.overflows()["x"]


def press(tab, *keys):
    """As a keyboard in that language would. Playwright's own has only American keys."""
    for key in keys:
        tab.dispatch_event("body", "keydown", {"key": key})


def test_a_dead_key_and_its_letter_type_one_tile(device, language):
    tab = device().begin(language("es", "sueño"))
    press(tab, "S", "u", "Dead", "é", "Ñ", "o")
    tab.expect_row(0, "sueño")


def test_hebrew_runs_right_to_left_and_ends_in_a_final_letter(device, language):
    tab = device().begin(language("he", "שולחן"))
    press(tab, *"ןולחנ")
    tab.expect_row(0, "נולחן")
    tiles = tab.locator("#r0-0 soldle-tile")
    assert tiles.first.bounding_box()["x"] > tiles.last.bounding_box()["x"]


def test_an_input_method_composes_on_the_tiles(device, language):
    tab = device().begin(language("ja", "がっこう"))
    tab.expect("#guess").to_be_focused()
    ime = tab.context.new_cdp_session(tab.page)
    ime.send("Input.imeSetComposition", {"text": "がっk", "selectionStart": 3, "selectionEnd": 3})
    tab.expect_row(0, "がっ")
    ime.send("Input.insertText", {"text": "ガッコウ"})
    tab.play("")
    tab.expect("#result[data-outcome=won]").to_be_visible()


def test_a_word_that_is_converted_to_kanji_keeps_its_kana(device, language):
    tab = device().begin(language("ja", "たべもの"))
    tab.expect("#guess").to_be_focused()
    ime = tab.context.new_cdp_session(tab.page)
    for text in ["たべもの", "食べ物"]:
        ime.send("Input.imeSetComposition", {"text": text, "selectionStart": 3, "selectionEnd": 3})
    ime.send("Input.insertText", {"text": "食べ物"})
    tab.play("")
    tab.expect("#result[data-outcome=won]").to_be_visible()


def test_a_long_kana_challenge_leaves_its_tiles_readable(device, language):
    language("ja", "がっこう")
    link = Visitor().post("/challenges/new/", {"word": "おかえりなさい"})["Location"]
    tab = device().begin(link)
    tab.expect("#r0-0").to_have_attribute("active", "")
    assert tab.locator("#r0-0 soldle-tile").first.bounding_box()["height"] >= 30
    assert tab.overflows() == {"x": False, "y": False}


def test_choosing_a_language_changes_the_page_and_its_messages(tab):
    tab.get_by_role("button", name="Settings").click()
    tab.get_by_label("Language").select_option("fr")
    tab.expect("html").to_have_attribute("lang", "fr")
    tab.wait_for_load_state()
    tab.enter("xxxxx")
    tab.expect(".message").to_contain_text("XXXXX")
    assert "word list" not in tab.locator(".message").inner_text()
