from contextlib import nullcontext

import pytest

from games.models import Edition, Game
from tests.browser.line import server_error
from tests.lists import MISSES


@pytest.mark.quick
def test_a_win_with_all_its_motion(device, puzzle):
    tab = device(reduced_motion="no-preference").begin()
    with tab.frozen():
        tab.play("crane")
        assert tab.locator("[data-key=c]").get_attribute("data-state") is None
    tab.expect("[data-key=c]").to_have_attribute("data-state", "correct")
    tab.expect("[data-key=n]").to_have_accessible_name("n present")
    tab.expect("#status").to_have_text(
        "c correct, r absent, a absent, n present, e absent. 5 letters. 5 tries left."
    )
    with tab.frozen():
        tab.play("cynic")
        assert not tab.locator("#result").is_visible()
    tab.expect("#result[data-outcome=won]").to_be_visible()
    tab.expect("[data-stat]").to_have_text(["1", "100", "1", "1"])
    tab.expect("#result time").to_contain_text("11:59")

    tab.reload()
    tab.expect("#result").to_be_visible()
    tab.expect("#help").to_be_hidden()
    assert tab.evaluate("localStorage.length") == 0
    assert {cookie["name"] for cookie in tab.context.cookies()} == {"sessionid", "csrftoken"}


@pytest.mark.quick
def test_a_loss_on_the_screens_keyboard(tab):
    for turn, word in enumerate(MISSES, 1):
        for key in [*word, "x", "Backspace", word[-1], "Enter"]:
            tab.locator(f"[data-key={key}]").click()
        tab.expect("#turn").to_have_value(str(turn))
    tab.expect("#result[data-outcome=lost]").to_be_visible()
    tab.expect("#answer").to_have_text("cynic")


@pytest.mark.quick
def test_a_whole_game_without_javascript(device, puzzle):
    tab = device(java_script_enabled=False)
    tab.goto("/")
    tab.get_by_role("button", name="Play", exact=True).click()
    tab.get_by_role("button", name="Settings").click()
    tab.get_by_label("Hard mode").check()
    tab.get_by_role("button", name="Save").click()
    for word in ["crane", "xxxxx", "cynic"]:
        tab.get_by_label("Your guess").fill(word)
        tab.get_by_role("button", name="Guess").click()
        if word != "cynic":
            tab.expect("#guess").to_be_focused()
        if word == "xxxxx":
            tab.expect(".message").to_have_text("XXXXX is not in the word list")
    tab.expect("#result[data-outcome=won]").to_be_visible()
    tab.expect("#share-text").to_be_visible()
    tab.expect("#share-text").to_contain_text("Soldle #161 2/6*")


@pytest.mark.parametrize(("word", "message"), [("cra", "Too short"), ("xxxxx", "not in the word")])
def test_a_refused_word_shakes_and_stays(tab, word, message):
    tab.enter(word)
    tab.expect("#status").to_contain_text(message)
    tab.expect("#r0-0").to_have_attribute("motion", "shake")
    tab.expect_row(0, word)
    assert not Game.objects.exists()


def test_a_guess_that_met_an_error_can_be_sent_again(tab, line):
    with line.erring("/play/"):
        tab.enter("crane")
        tab.expect("#status").to_contain_text("Press Enter")
        tab.expect_row(0, "crane")
    tab.play("")
    assert Game.objects.get().turn_count == 1


def test_a_guess_from_a_stale_tab_gets_the_true_board_and_keeps_its_word(tab, line):
    with line.down("stamp="):
        tab.sibling().play("crane")
        tab.enter("cecum")
        tab.expect_row(0, "crane")
        tab.expect_row(1, "cecum")
    tab.play("")
    assert Game.objects.get().turn_count == 2


def test_a_tab_left_open_overnight_offers_the_new_puzzle(tab, clock):
    tab.play("crane")
    clock("2026-06-11 08:00")
    tab.look_again()
    tab.locator("#offer").click()
    tab.expect("soldle-game").to_have_attribute("date", "2026-06-11")


def test_a_new_visitor_plays_their_own_day(device, line, puzzle, pin):
    pin("knoll", "2026-06-11")
    tab = device(timezone_id="Pacific/Auckland")
    with line.holding("/?tz="):
        tab.goto("/")
        tab.keyboard.press("Escape")
        tab.enter("knoll")
    tab.expect("#result[data-outcome=won]").to_be_visible()
    assert Game.objects.get().player.time_zone == "Pacific/Auckland"


@pytest.mark.parametrize(
    ("word", "message"), [("crane", "Press Enter"), ("xxxxx", "not in the word")]
)
def test_keys_typed_ahead_never_edit_a_word_that_stays(tab, line, word, message):
    with line.erring("/play/") if word == "crane" else nullcontext():
        with line.holding("/play/"):
            tab.enter(word)
            for key in ["Backspace", "k", "Enter"]:
                tab.keyboard.press(key)
        tab.expect(".message").to_contain_text(message)
        tab.expect_row(0, word)


def test_a_word_whose_reply_was_lost_is_not_typed_twice_on_catching_up(tab, line):
    with line.losing_replies("/play/", server_error):
        tab.enter("crane")
        tab.expect("#status").to_contain_text("Press Enter")
    tab.look_again()
    tab.expect("#turn").to_have_value("1")
    tab.expect_row(1, "")


def test_a_guess_can_be_sent_again_after_the_cookies_were_cleared(tab):
    tab.context.clear_cookies()
    with tab.expect_response("**/*?tz=UTC"):
        tab.enter("crane")
    tab.expect_no_request()
    tab.expect("#r0-0[motion]").to_have_count(0)
    tab.expect("#status").to_contain_text("Press Enter")
    tab.play("")
    assert Game.objects.get().turn_count == 1


def test_no_guess_is_taken_until_the_right_day_has_arrived(device, line, puzzle, pin):
    pin("knoll", "2026-06-11")
    tab = device(timezone_id="Pacific/Auckland")
    with line.down("/?tz="):
        tab.begin().enter("knoll")
        tab.expect("#status").to_contain_text("No connection")
        assert not Game.objects.exists()
    tab.expect("#result[data-outcome=won]").to_be_visible()
    assert tab.title() == "Soldle #162"


def test_the_result_waits_for_another_dialog_and_once_closed_stays_closed(device, puzzle):
    tab = device(reduced_motion="no-preference").begin()
    with tab.frozen():
        tab.play("cynic")
        tab.get_by_role("button", name="Settings").click()
    tab.get_by_label("Dark").check()
    tab.expect("#settings-note").to_have_text("Saved")
    tab.evaluate("document.querySelector('soldle-game').staged")
    tab.keyboard.press("Escape")
    tab.expect("#result").to_be_visible()
    tab.keyboard.press("Escape")
    tab.look_again()
    tab.expect("[motion]").to_have_count(0)
    tab.expect("#result").to_be_hidden()


def test_an_edition_that_has_yet_to_begin_here_is_not_taken_for_a_lost_connection(
    device, puzzle, clock
):
    Edition.objects.update(first_date="2026-06-10")
    clock("2026-06-10 01:00")
    tab = device(timezone_id="Pacific/Honolulu")
    tab.goto("/play/classic/", wait_until="commit")
    tab.expect("h1").to_have_text("Page not found")
