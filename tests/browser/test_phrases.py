"""A phrase, by keyboard and as a screen reader has it."""

import pytest

from games.rules.state import Entry
from games.sets import editing
from tests.sets.conftest import teacher  # noqa: F401

SMALLEST = {"width": 320, "height": 568}
FITS = {"x": False, "y": False}


@pytest.fixture
def pupil_at(device, teacher):  # noqa: F811
    def pupil_at(key, text):
        words = [Entry(key, text, "From this week’s list")]
        word_set = editing.create(owner=teacher, name="Week 3", language="en", words=words)
        tab = device(viewport=SMALLEST)
        tab.goto(word_set.get_invite_url())
        tab.fill("[name=nickname]", "Sam")
        tab.keyboard.press("Enter")
        tab.expect("soldle-row[active]").to_be_visible()
        return tab

    return pupil_at


def test_a_phrase_is_played_by_keyboard_and_read_out(pupil_at):
    tab = pupil_at("newyearseve", "New Year's Eve")
    tab.expect("#guess").to_have_accessible_description(
        "11 letters. 6 tries left. 3 words, of 3, 5 and 3 letters."
        " After letter 7: apostrophe. Type only the letters."
    )
    tab.keyboard.type("ne w-y'")
    tab.expect("#guess").to_have_value("newy")
    tab.play("xxxs xxx")
    tab.expect("#status").to_contain_text("w correct, space, y correct, x absent")
    tab.expect("#status").to_contain_text("x absent, apostrophe, s correct, space")
    assert (tab.overflows(), tab.violations()) == (FITS, [])
    tab.play("new year's eve")
    tab.expect("#next-step").to_have_accessible_description("New Year's Eve")
    assert tab.violations() == []


def test_sixteen_letters_fit_the_smallest_phone_and_a_hinted_one_need_not_be_typed(pupil_at):
    tab = pupil_at("misunderstanding", "misunderstanding")
    tab.click("#hint")
    tab.expect("#status .message").to_have_text("Letter 1 is M")
    tab.keyboard.type("isunderstanding")
    tab.expect_row(0, "misunderstanding")
    last = tab.locator("#r0-0 soldle-tile").last
    box = last.bounding_box()
    assert box["x"] + box["width"] <= SMALLEST["width"]
    assert last.evaluate("tile => parseFloat(getComputedStyle(tile).fontSize)") >= 14
    assert tab.overflows() == FITS
