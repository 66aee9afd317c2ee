"""The board, for a screen reader and with large text."""

import pytest

from tests.sets.conftest import make_set, teacher  # noqa: F401

CUT_OFF = """(root) => [...root.querySelectorAll("*")].flatMap((element) => {
  const isShown = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  if (!isShown || element.closest(".unseen, option")) return [];
  const around = element.closest("button, soldle-tile, .strip, .bar, dialog, body");
  const frame = around.getBoundingClientRect();
  const scrolls = around.matches("dialog, body");
  const texts = [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
  return texts.filter((text) => {
    const range = new Range();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const slack = box.height / 4; // a line's box is taller than its letters
    return box.left < Math.max(frame.left, 0) - 1
      || box.right > Math.min(frame.right, innerWidth) + 1
      || !scrolls && (box.top < frame.top - slack || box.bottom > frame.bottom + slack);
  }).map((text) => text.data.trim());
})"""


@pytest.mark.parametrize(
    ("slug", "word", "before", "after"),
    [
        ("classic", "crane", "5 letters. 6 tries left.", "5 letters. 5 tries left."),
        ("duo", "crane", "5 letters. 7 tries left.", "5 letters. 6 tries left."),
        ("places", "Germany", "6 tries left.", "5 tries left."),
    ],
)
def test_a_screen_reader_is_told_the_length_and_the_tries_left(
    device, editions, slug, word, before, after
):
    tab = device().begin(f"/play/{slug}/")
    tab.expect("#guess").to_have_accessible_description(before)
    tab.locator("#guess").focus()
    tab.play(word)
    tab.expect("#status").to_contain_text(after)
    tab.expect("#guess").to_have_accessible_description(after)


def large_text(tab):
    """Double the browser's own text size, as its settings do."""
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    return tab


def expect_whole(tab, selector):
    tab.expect(selector).to_be_visible()
    tab.expect("html").to_have_css("font-size", "32px")
    assert tab.locator(selector).evaluate(CUT_OFF) == []
    assert not tab.overflows()["x"]


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_at_twice_the_text_size_nothing_is_cut_off_in_a_game_or_its_dialogs(device, puzzle, locale):
    tab = large_text(device(locale=locale))
    tab.goto("/")
    tab.locator("#help summary").click()
    expect_whole(tab, "#help")
    tab.locator("#help-form button").click()
    tab.enter("cranx")
    tab.expect("#status button").to_be_visible()
    expect_whole(tab, "body")
    tab.keyboard.press("Backspace")
    tab.play("e")
    assert tab.locator("#r0-0 > :first-child").bounding_box()["height"] >= 40
    tab.expect("soldle-keyboard").to_be_in_viewport(ratio=1)
    tab.locator("[data-opens=settings]").click()
    tab.expect("#settings [name=hard_mode]").to_be_attached()
    expect_whole(tab, "#settings")
    tab.keyboard.press("Escape")
    tab.play("cynic")
    expect_whole(tab, "#ending")
    assert tab.locator(".happened").evaluate("part => part.scrollHeight <= part.clientHeight")
    tab.locator(".onward footer a").last.focus()
    tab.expect(".onward footer a:focus").to_be_in_viewport()
    tab.keyboard.press("Escape")
    expect_whole(tab, "body")


@pytest.mark.parametrize("path", ["quad/", "places/", "classic/practice/", "long/2026-06-01/"])
def test_at_twice_the_text_size_nothing_is_cut_off_on_other_boards(device, editions, path):
    expect_whole(large_text(device()).begin(f"/play/{path}"), "body")


def join(tab, word_set):
    tab.goto(word_set.get_invite_url())
    tab.locator("[name=nickname]").fill("Sam")
    tab.keyboard.press("Enter")
    tab.expect("soldle-row[active]").to_be_visible()
    return tab


def test_at_twice_the_text_size_a_pupil_has_a_whole_title_and_large_tiles(device, make_set):  # noqa: F811
    tab = join(large_text(device(locale="fr")), make_set())
    expect_whole(tab, "main")
    assert tab.locator(".heading h1").bounding_box()["height"] < 40  # one line
    assert tab.locator("#r0-0 > :first-child").bounding_box()["height"] >= 30


def test_a_pupil_who_changes_to_small_letters_keeps_what_they_had_typed(device, make_set):  # noqa: F811
    tab = join(device(), make_set())
    tab.keyboard.type("be")
    for pressed, case in [("true", "none"), ("false", "uppercase")]:
        tab.locator("#letter-case").click()
        tab.expect("#letter-case").to_have_attribute("aria-pressed", pressed)
        tab.expect("[data-key=b]").to_have_css("text-transform", case)
        tab.expect_row(0, "be")
