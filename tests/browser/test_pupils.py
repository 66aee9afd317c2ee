"""A set as a pupil and a class see it."""

import pytest

from games.rules.state import Entry
from games.sets import editing
from tests.sets.conftest import make_set, teacher  # noqa: F401
from tests.visitor import Visitor

FITS = {"x": False, "y": False}
LONG_CLUE = "I knocked the jug over accidentally, and the milk ran all over the kitchen floor"


@pytest.fixture
def week(make_set):  # noqa: F811
    week = make_set()
    words = [Entry("accidentally", "accidentally", LONG_CLUE), Entry("ox", "ox")]
    editing.edit(week, name="Spellings for the third week of the spring term", words=words)
    return week


def ready(tab):
    tab.expect("soldle-row[active]").to_be_visible()


def test_a_pupil_plays_on_a_small_phone_and_a_tab_left_behind_follows(device, week):
    tab = device()
    tab.goto("/join/")
    tab.expect("[name=code]").to_be_focused()
    tab.enter(week.short_code.lower())
    tab.expect("[name=nickname]").to_be_focused()
    tab.enter("Alexandria-Josephine")
    ready(tab)
    tab.keyboard.type("a")
    tab.locator("#hint").click()
    tab.expect("#status .message").to_have_text("Letter 1 is A")
    tab.play("csidentally")  # what was typed outlasts the hint
    assert (tab.overflows(), tab.violations()) == (FITS, [])
    tab.play("accidentally")
    tab.expect("#next-step").to_be_focused()
    tab.keyboard.press("Enter")
    tab.expect("#progress").to_have_text("2 of 2")

    other = tab.sibling(week.get_invite_url())
    other.locator("#who button").click()
    other.expect("[name=nickname]").to_be_visible()
    tab.look_again()
    tab.expect("[name=nickname]").to_be_visible()


@pytest.mark.parametrize("has_script", [True, False])
def test_a_second_child_who_types_the_code_is_asked_who_they_are(device, week, has_script):
    tab = device(java_script_enabled=has_script)

    def answer(field, typed):
        tab.locator(f"[name={field}]").fill(typed)
        tab.locator("main .button").click()

    tab.goto("/join/")
    answer("code", week.short_code)
    answer("nickname", "Sam")
    for button in ["I am Sam", "I am someone else"]:
        tab.expect("#who bdi").to_have_text("Sam")
        tab.goto("/join/")
        answer("code", week.short_code)
        tab.get_by_text(button).click()
    answer("nickname", "Ada")
    tab.expect("#who bdi").to_have_text("Ada")
    for _ in range(2):
        tab.go_back()
        tab.expect("body").not_to_contain_text("Sam")


def test_the_projectors_board_fills_the_screen(device, week):
    owner = Visitor()
    owner.force_login(week.owner.user)
    screen = device(session_of=owner, viewport={"width": 1280, "height": 800})
    screen.goto(f"/sets/{week.code}/play/")
    ready(screen)
    screen.play("acsidentally")
    assert screen.locator("soldle-board").bounding_box()["width"] > 900
    assert screen.overflows() == FITS
    screen.locator("#skip").click()
    screen.expect("#progress").to_have_text("2 of 2")
