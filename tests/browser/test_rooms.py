import re
import time
from datetime import timedelta

import pytest

from games.models import Room
from games.rooms import matches, seating
from tests.browser.live_match import (
    PROJECTOR,
    card,
    join,
    open_room,
    play_three_rounds,
    wait_for_board,
)
from tests.lists import ANSWERS

WATCH_STREAMS = """
window.streams = [];
window.EventSource = class extends EventSource {
  constructor(url) { super(url); streams.push(this); }
};
"""


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A test waits for no countdown, and a slow machine misses no break."""
    monkeypatch.setattr("games.rooms.clock.BREAK", timedelta(minutes=1))
    monkeypatch.setattr("games.rooms.clock.COUNTDOWN", timedelta(seconds=0.5))


def seat(nickname):
    return Room.objects.get().seats.get(nickname=nickname)


def play(nickname, word=None):
    """For a player whose own screen does not matter. Without a word, they find the answer."""
    current = matches.stage_of(Room.objects.get()).round
    matches.guess(seat(nickname), current, word or current.puzzle.deal.answers[0].key)


def started(device, **options):
    """Ben's board, in the first round. Ann, the host, has put her phone away."""
    ann = open_room(device())
    ben = join(device(**options), ann, "Ben")
    ann.click("[name=start]")
    wait_for_board(ben, 1)
    ann.close()
    return ben


def test_three_players_and_the_big_screen_play_three_rounds(device, classic, live_server):
    play_three_rounds(device, [live_server.url], ANSWERS)


def test_a_page_polls_where_no_stream_gets_through_and_outlasts_a_lost_line(device, classic, line):
    with line.holding("/updates/"):
        ben = started(device)
        ben.keyboard.type("slo")
        with line.down("/rooms/"):
            play("Ann", "geese")
            ben.expect("#offline").to_have_text("No connection. Trying again…")
        ben.expect(f"{card('Ann')} [data-state]").to_have_count(5)
        ben.expect("#offline").to_be_empty()
        ben.expect_row(0, "slo")


def test_a_screen_reader_hears_its_own_rows_and_the_turning_points(device, classic, clock):
    ben = started(device)
    ben.play("slows")
    ben.expect("#status").to_contain_text(re.compile(r"s \w+, l \w+, o \w+, w absent"))
    play("Ann", "geese")
    ben.expect(f"{card('Ann')} [data-state]").to_have_count(5)
    ben.expect("#announcer").to_be_empty()
    play("Ann")
    ben.expect("#announcer").to_have_text("Ann has found the word")
    assert ben.violations() == []

    ends_at = matches.stage_of(Room.objects.get()).until
    clock((ends_at - timedelta(seconds=35)).isoformat())
    ben.expect("#announcer").to_have_text("30 seconds left")
    clock(ends_at.isoformat())
    ben.expect("h1").to_have_text("Round 1 of 3 is over")
    ben.expect("h1").to_be_focused()
    assert ben.violations() == []


def test_without_a_script_rivals_reload_and_a_half_typed_guess_stays(device, classic):
    ben = started(device, java_script_enabled=False)
    ben.fill("#guess", "slo")
    play("Ann", "geese")
    ben.frame_locator("iframe").locator(f"{card('Ann')} [data-state]").first.wait_for()
    ben.press("#guess", "End")
    ben.keyboard.type("ws")
    ben.press("#guess", "Enter")
    ben.expect_row(0, "slows")
    play("Ben")
    ben.reload()
    ben.expect("#verdict").to_be_visible()
    ben.expect("soldle-keyboard").to_be_hidden()


def test_the_next_in_line_gets_the_hosts_buttons_and_a_removed_player_is_told(device, classic):
    ann = open_room(device())
    ben, cy = join(device(), ann, "Ben"), join(device(), ann, "<b>Cy")
    assert ann.violations() == []
    seating.leave(seat("Ann"))
    ben.expect("[name=start]").to_be_visible()
    ben.expect("#players bdi").to_have_text(["Ben", "<b>Cy"])
    ben.click("#people")
    ben.click("[name=seat]")
    cy.expect("#reason").to_have_text("The host has removed you from this room.")
    ben.expect("#removed li").to_contain_text("<b>Cy")
    assert ben.violations() == []
    ben.click("[name=undo]")
    ben.expect("#players li").to_have_count(2)
    cy.click("text=Try again")
    cy.click("#people")
    cy.expect("#back").to_be_visible()
    matches.start(seat("Ben"))
    wait_for_board(cy, 1)


def test_leaving_on_a_slow_line_is_not_cut_short_by_the_rooms_own_news(device, classic, line):
    ben = join(device(), open_room(device()), "Ben")
    ben.click("#people")
    ben.wait_for_load_state()
    with line.holding("/rooms/new/"):
        ben.click("[name=leave]", no_wait_after=True)
        time.sleep(3)  # long enough for the stream to tell the page that its seat has gone
    ben.expect("h1").to_have_text("Create a room")
    ben.expect(".notice").to_have_text("You have left the room.")


def test_a_board_comes_and_goes_as_its_player_watches_or_plays_in_another_tab(device, classic):
    ben = started(device)
    ben.evaluate("window.isSamePage = true")
    seating.set_playing(seat("Ben"), is_playing=False)
    ben.expect(".wall").to_be_visible()
    seating.set_playing(seat("Ben"), is_playing=True)
    wait_for_board(ben, 1)
    ben.play("slows")
    assert ben.evaluate("window.isSamePage")


def test_a_hidden_tab_gives_up_its_stream_and_catches_up_when_it_is_shown(device, classic):
    ann = device()
    ann.add_init_script(WATCH_STREAMS)
    open_room(ann)
    ann.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    ann.look_again()
    assert ann.evaluate("streams.map((each) => each.readyState === EventSource.CLOSED)") == [True]
    matches.start(seat("Ann"))
    ann.evaluate("delete document.hidden")
    ann.look_again()
    wait_for_board(ann, 1)


def test_long_names_stay_readable_on_the_podium_and_in_a_hebrew_table(device, classic):
    ann = open_room(device(locale="he"), nickname="Christopher", rounds=1)
    screen = device(viewport=PROJECTOR)
    screen.goto(ann.get_attribute("#big-screen", "href"))
    matches.start(seat("Christopher"))
    screen.expect(".wall").to_be_visible()
    play("Christopher")
    lines = "name => name.offsetHeight / parseFloat(getComputedStyle(name).fontSize)"
    assert screen.locator("#podium bdi").evaluate(lines) < 2
    ann.expect(".scores th bdi").to_have_css("text-overflow", "ellipsis")
    ann.expect(".scores th bdi").to_have_css("direction", "ltr")
