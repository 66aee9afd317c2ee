"""What surrounds the typing: practice, the heading, the dialogs' focus and a tab left open."""

from datetime import date

import pytest

from games import schedule
from games.models import Game, Word

PRACTICE = "/play/classic/practice/"


def give_up(tab):
    tab.get_by_text("Give up").click()
    tab.get_by_role("button", name="Show the answer").click()


def test_a_finished_practice_game_outlasts_a_reload_and_its_review(device, editions):
    tab = device().begin(PRACTICE)
    tab.play("geese")
    give_up(tab)
    tab.expect("#result").to_be_visible()
    tab.reload()
    tab.locator("#review").click()
    tab.wait_for_url("**/analysis/")
    tab.go_back()
    tab.expect("#result").to_be_visible()
    tab.keyboard.press("Escape")
    tab.locator(".lengths [aria-current]").click()
    tab.expect("#turn").to_have_value("0")


def test_giving_up_says_when_it_was_not_sent_and_playing_on_withdraws_it(device, editions, line):
    tab = device().begin(PRACTICE)
    tab.get_by_text("Give up").click()
    tab.play("geese")
    tab.expect("[name=give_up]").to_be_hidden()
    with line.down("/practice/"):
        give_up(tab)
        tab.expect(".message").to_have_text("Not sent. Check your connection.")
    tab.get_by_role("button", name="Show the answer").click()
    tab.expect("#result[data-outcome=lost]").to_be_visible()


def test_the_heading_follows_hard_mode_and_todays_helper_is_in_the_help(tab):
    tab.expect("#hard:visible, #to-helper:visible").to_have_count(0)
    tab.get_by_role("button", name="Settings").click()
    tab.get_by_label("Hard mode").check()
    tab.expect("#hard").to_be_visible()
    tab.keyboard.press("Escape")
    tab.play("crane")
    assert (tab.violations(), tab.overflows()) == ([], {"x": False, "y": False})
    tab.expect("#to-helper").to_have_count(0)
    tab.get_by_role("button", name="Help", exact=True).click()
    tab.get_by_role("link", name="Stuck?").click()
    tab.wait_for_url("**/helper/?edition=classic&length=5&game=2026-06-10")


def test_the_helper_keeps_what_was_just_typed_on_a_change_of_length(device, editions):
    Word.objects.create(word_list=editions["long"].word_list, text="sunset", role="answer")
    tab = device()
    tab.goto("/helper/?edition=long")
    tab.locator("[name=row]").first.fill("s.unken")
    tab.get_by_role("link", name="6").click()
    tab.expect("#suggestions").to_have_attribute("data-length", "6")
    tab.expect("[name=row] >> nth=0").to_have_value("s.unken")


def test_a_word_that_doubles_the_given_letter_may_be_typed_with_or_without_it(device, editions):
    for word in ["eerily", "eelpot", "editor"]:
        Word.objects.create(word_list=editions["long"].word_list, text=word, role="answer")
    schedule.pin(editions["long"], date(2026, 6, 10), ["editor"])
    tab = device().begin("/play/long/")
    tab.play("erily", "eelpot")
    tab.expect_row(0, "eerily")
    tab.expect_row(1, "eelpot")
    tab.enter("edito")
    tab.expect(".message").to_contain_text("Too short")
    tab.play("r")
    tab.expect("#result[data-outcome=won]").to_be_visible()


@pytest.mark.parametrize("name", ["help", "settings"])
def test_enter_is_for_the_board_after_the_mouse_has_closed_a_dialog(tab, name):
    tab.keyboard.type("crane")
    tab.locator(f"[data-opens={name}]").click()
    tab.locator(f"#{name} .close button").click()
    tab.expect(f"[data-opens={name}]").to_be_focused()  # a screen reader's clicks look the same
    tab.play("")
    tab.expect("dialog[open]").to_have_count(0)

    tab.locator(f"[data-opens={name}]").press("Enter")
    tab.locator(f"#{name} .close button").press("Enter")
    tab.keyboard.press("Enter")
    tab.expect(f"#{name}").to_be_visible()
    assert Game.objects.get().turn_count == 1


@pytest.mark.parametrize(("typed", "shown"), [("", "2026-06-11"), ("cr", "2026-06-10")])
def test_only_an_untouched_tab_moves_on_to_the_new_day(tab, clock, typed, shown):
    tab.keyboard.type(typed)
    stamp = tab.locator("soldle-game").get_attribute("stamp")
    clock("2026-06-11 08:00")
    tab.look_again()
    tab.expect("soldle-game").not_to_have_attribute("stamp", stamp)
    tab.expect("soldle-game").to_have_attribute("date", shown)
    tab.expect_row(0, typed)


def test_a_tab_that_is_in_view_at_midnight_moves_on_by_itself(device, puzzle, clock):
    tab = device()
    tab.clock.install()
    tab.begin()
    clock("2026-06-11 00:01")
    tab.clock.fast_forward("12:01:00")
    tab.expect("soldle-game").to_have_attribute("date", "2026-06-11")


@pytest.mark.parametrize("page", ["", "practice/"])
def test_the_kana_keyboard_fits_a_small_phone_on_its_side(device, language, page):
    tab = device(viewport={"width": 640, "height": 320})
    tab.begin(language("ja", "がっこう") + page)
    boxes = tab.locator("[data-key]").evaluate_all(
        "keys => keys.map((key) => key.getBoundingClientRect())"
    )
    assert max(box["bottom"] for box in boxes) <= 320
    assert min(box["height"] for box in boxes) >= 18
    assert tab.overflows() == {"x": False, "y": False}
