from tests.browser.test_languages import press
from tests.long_letters import URL

SHOWN = """(each) => {
  const capital = each.querySelector("soldle-capital");
  const drawn = capital && getComputedStyle(capital, "::before");
  return drawn && drawn.display !== "none" ? JSON.parse(drawn.content) : each.innerText;
}"""
FITS = """(all) => all.every((each) =>
  each.getBoundingClientRect().width <= each.parentElement.clientWidth)"""


def expect_tiles(tab, row, letters):
    tab.expect(f"#r0-{row} soldle-tile:not(:empty)").to_have_text(letters.split())


def test_a_game_with_long_letters_and_capitals_of_its_own(device, welsh):
    welsh("llonydd")
    tab = device().begin(URL)
    tab.keyboard.type("cyllell")  # its last l comes when the row is already full
    expect_tiles(tab, 0, "c y ll e ll")
    tab.keyboard.press("Backspace")
    expect_tiles(tab, 0, "c y ll e")
    tab.play("LL")
    for key in "bangor":
        tab.click(f"[data-key={key}]")
    expect_tiles(tab, 1, "b a ng o r")
    tab.play("")
    expect_tiles(tab, 1, "b a ng o r")
    press(tab, *"İIßi")
    shown = f"(all) => all.map({SHOWN}).join('')"
    assert tab.locator("#r0-2 soldle-tile").evaluate_all(shown) == "İIẞİ"
    tab.evaluate("document.documentElement.toggleAttribute('data-small-letters')")
    assert tab.locator("#r0-2 soldle-tile").evaluate_all(shown) == "iıßi"
    tab.evaluate("document.documentElement.toggleAttribute('data-small-letters')")
    assert tab.locator("soldle-long").evaluate_all(FITS)
    assert (tab.violations(), tab.overflows()) == ([], {"x": False, "y": False})
    press(tab, *["Backspace"] * 4)
    for key in ["ll", "o", "n", "y", "dd", "Enter"]:
        tab.click(f"[data-key={key}]")
    tab.expect("#result[data-outcome=won] #answer").to_have_text("llonydd")


def test_a_given_long_letter_may_be_typed_a_character_at_a_time(device, welsh):
    welsh("llonydd", first_letter_given=True)
    tab = device().begin(URL)
    tab.keyboard.type("llo")
    expect_tiles(tab, 0, "ll o")
    press(tab, "Backspace", "Backspace", "w")
    expect_tiles(tab, 0, "ll w")
