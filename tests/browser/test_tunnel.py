"""A guess waits for the line, and the board is still there without one."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from accounts.models import User
from games.models import Game
from games.rooms.models import Round
from tests.browser.test_rooms import started
from tests.processes import wait_for
from tests.sets.conftest import make_set, teacher  # noqa: F401

WAITING = "Your guess is waiting for a connection"
AS_LEFT = "You’re offline. This is your last board."
LOADING = "Still loading. This is your last board."


@pytest.fixture
def phone(device, puzzle):
    """A game under way, in a browser whose service worker is ready."""
    phone = device(service_workers="allow").begin()
    phone.evaluate("navigator.serviceWorker.ready")
    phone.play("crane")
    phone.expect("[data-key=c]").to_have_attribute("data-state", "correct")
    phone.wait_for_load_state("networkidle")
    wait_for(lambda: len(phone.evaluate("caches.keys()")) == 1)
    return phone


def guesses():
    return [turn.guess for turn in Game.objects.get().history]


def post(tab, url):
    """Send a form with no page to follow it, so that only the offline page can hide the board."""
    token = next(each["value"] for each in tab.context.cookies() if each["name"] == "csrftoken")
    reply = tab.request.post(url, form={"csrfmiddlewaretoken": token}, max_redirects=0)
    assert reply.status in (302, 303)


def open_offline(tab, url="/"):
    tab.context.set_offline(True)
    tab.goto(url)


def expect_no_board(tab):
    tab.wait_for_load_state("networkidle")
    tab.expect("h1").to_have_text("You are offline")
    tab.expect("soldle-game").to_have_count(0)


@pytest.mark.parametrize("fault", ["down", "losing_replies"])
def test_a_guess_waits_and_is_played_once_with_no_online_event(tab, line, fault):
    with getattr(line, fault)("/play/"):
        tab.enter("crane")
        tab.expect("#status").to_have_text(WAITING)
        with tab.expect_event("requestfailed"):  # the next attempt
            tab.keyboard.press("Backspace")
            tab.enter("k")
        tab.expect_row(0, "crane")
        assert tab.violations() == []
    tab.expect("#r0-0 [state=correct]").to_have_text("c")
    tab.expect(".message").to_have_count(0)
    tab.play("cecum")
    assert guesses() == ["crane", "cecum"]


def test_a_first_guess_is_retried_ever_more_slowly_but_at_once_when_the_line_may_be_back(tab, line):
    tab.clock.install()
    tab.clock.pause_at(tab.evaluate("Date.now()") / 1000 + 5)
    tab.evaluate("window.sent = 0; addEventListener('htmx:beforeSend', () => sent++)")

    def sent_after(seconds):
        tab.expect_no_request()
        tab.clock.run_for(seconds * 1000)
        tab.expect_no_request()
        return tab.evaluate("sent")

    with line.down("/play/"):
        tab.enter("crane")
        assert [sent_after(each) for each in (2, 3, 1, 7, 1, 16, 29, 1)] == [2, 2, 3, 3, 4, 5, 5, 6]
        tab.look_again()
        assert sent_after(0) == 7
    tab.evaluate("dispatchEvent(new Event('online'))")
    assert sent_after(0) == sent_after(60) == 8
    assert guesses() == ["crane"]


def test_a_waiting_word_that_is_refused_can_be_edited(tab, line):
    with line.down("/play/"):
        tab.enter("cranx")
        tab.expect("#status").to_have_text(WAITING)
    tab.expect("#status").to_contain_text("not in the word list")
    tab.keyboard.press("Backspace")
    tab.play("e")
    assert guesses() == ["crane"]


def test_a_waiting_place_is_sent_too(device, editions, line):
    tab = device().begin("/play/places/")
    with line.down("/play/"):
        tab.locator("#guess").focus()
        tab.enter("Germany")
        tab.expect("#status").to_have_text(WAITING)
    tab.expect("#r0-0").to_contain_text("Germany")
    tab.expect("#guess").to_be_editable()
    tab.expect("#guess").to_have_value("")


def test_a_guess_that_waited_past_its_round_is_not_played(device, classic, line, clock):
    ben = started(device)
    with line.down("/rooms/"):
        ben.enter("slows")
        ben.expect("#status").to_have_text(WAITING)
        late = Round.objects.earliest("number").ends_at + timedelta(seconds=3)
        clock(f"{late:%Y-%m-%d %H:%M:%S}")
    ben.expect("soldle-game").to_have_count(0)
    ben.expect("body").not_to_contain_text(WAITING)
    assert not Game.objects.filter(turn_count__gt=0).exists()


def test_without_a_connection_the_board_shows_and_then_comes_back_to_life(phone):
    open_offline(phone)
    phone.expect("#offline").to_have_text(AS_LEFT)
    phone.expect_row(0, "crane")
    phone.expect("[data-key=c]").to_have_css("background-color", "rgb(23, 121, 92)")
    assert (phone.violations(), phone.overflows()) == ([], {"x": False, "y": False})
    phone.context.set_offline(False)
    phone.expect("#guess-form").to_be_attached()
    phone.play("cecum")
    assert guesses() == ["crane", "cecum"]


def test_on_a_line_that_hangs_the_board_shows_and_a_slow_page_still_arrives(phone, line):
    loads = []
    phone.on("domcontentloaded", lambda page: loads.append(page.url))
    with line.holding("/?"):
        with line.holding("/offline.js"):
            phone.goto("/")
            phone.expect("#offline").to_have_text(LOADING)
            phone.expect_row(0, "crane")
        phone.wait_for_timeout(5000)  # past the worker's limit
        assert len(loads) == 1
    phone.expect("#guess-form").to_be_attached()
    phone.play("cecum")


def test_a_slow_page_with_no_board_of_its_own_is_waited_for(phone, line):
    with line.holding("/about/"), phone.expect_request("**/about/"):
        statuses = []
        phone.on("response", lambda response: statuses.append(response.status))
        phone.evaluate("location.assign('/about/')")
        phone.wait_for_timeout(5000)  # past the worker's limit
    phone.expect("footer").to_be_visible()
    assert statuses[0] == 200


def test_a_waiting_guess_outlasts_a_reload(phone):
    phone.context.set_offline(True)
    phone.enter("cecum")
    phone.expect("#status").to_have_text(WAITING)
    phone.reload()
    phone.expect("#offline").to_contain_text(WAITING)
    phone.expect_row(1, "cecum")
    phone.context.set_offline(False)
    phone.expect("#turn").to_have_value("2")
    assert guesses() == ["crane", "cecum"]


def test_another_games_address_does_not_show_this_board(phone):
    open_offline(phone, "/play/duo/")
    expect_no_board(phone)


def test_a_sign_out_in_another_tab_hides_the_board(phone):
    User.objects.create_user("ada", password="correct horse")
    phone.goto("/accounts/login/")
    phone.locator("[name=login]").fill("ada")
    phone.locator("[name=password]").fill("correct horse")
    phone.keyboard.press("Enter")
    phone.expect_row(0, "crane")
    phone.wait_for_load_state()
    other = phone.sibling("/accounts/logout/")
    post(other, "/accounts/logout/")
    phone.context.set_offline(True)
    with phone.expect_event("requestfailed"):  # the old tab must not pass its board on either
        phone.look_again()
    other.goto("/")
    expect_no_board(other)


def test_a_session_ended_elsewhere_takes_the_board_once_the_page_hears_of_it(phone):
    Session.objects.all().delete()
    phone.enter("cecum")
    phone.expect("#status").to_have_text("You are signed out")
    phone.wait_for_load_state("networkidle")
    token = next(each["value"] for each in phone.context.cookies() if each["name"] == "csrftoken")
    wait_for(lambda: phone.evaluate("caches.keys()") == [token])
    open_offline(phone)
    phone.expect("#offline").to_have_text(AS_LEFT)
    phone.expect("soldle-tile[state=correct]").to_have_count(0)


def test_a_deletion_leaves_no_copy_of_the_board(phone):
    phone.goto("/stats/delete/")
    phone.locator("[name=confirm]").check()
    phone.locator("main form button").click()
    phone.expect("h1").to_have_text("Your data has been deleted")
    phone.wait_for_load_state("networkidle")
    assert phone.evaluate("caches.keys()") == []
    open_offline(phone)
    expect_no_board(phone)


def test_forgetting_the_browser_hides_the_board(phone):
    phone.goto("/accounts/")
    post(phone, "/accounts/forget/")
    open_offline(phone)
    expect_no_board(phone)


def test_a_pupils_board_is_not_left_for_the_next_child(device, make_set):  # noqa: F811
    tab = device(service_workers="allow")
    tab.goto(make_set().get_invite_url())
    tab.locator("[name=nickname]").fill("Sam")
    tab.keyboard.press("Enter")
    tab.expect("soldle-row[active]").to_be_visible()
    tab.evaluate("navigator.serviceWorker.ready")
    board = tab.url
    tab.locator("#who button").click()
    tab.expect("[name=nickname]").to_be_visible()
    open_offline(tab, board)
    expect_no_board(tab)
