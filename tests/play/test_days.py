from datetime import date, timedelta

import pytest

from accounts.models import Player
from games import cache
from games.models import Game
from tests.visitor import board, figures, parse, text


def shown_date(response):
    return parse(response).select_one("soldle-game")["date"]


@pytest.fixture
def win(guest, pin, clock):
    def win(moment, day=None, tz="UTC"):
        clock(moment)
        pin("cynic", day or moment[:10])
        return figures(guest.play("cynic", url=f"/?tz={tz}"))

    return win


def test_wins_on_consecutive_dates_make_a_streak(win):
    assert [win(f"2026-06-{day} 12:00")["streak"] for day in (10, 11, 12)] == [1, 2, 3]


def test_an_abandoned_day_breaks_the_streak_and_is_not_played(win, guest, clock):
    win("2026-06-10 12:00")
    clock("2026-06-11 12:00")
    guest.play("geese")
    assert win("2026-06-12 12:00") == {"played": 2, "win-rate": 100, "streak": 1, "best-streak": 1}


def test_the_streak_reads_zero_once_the_next_date_closes(win, guest, clock):
    win("2026-06-10 12:00")
    clock("2026-06-12 11:59")
    assert guest.figures()["streak"] == 1
    clock("2026-06-12 12:00")
    assert (guest.figures()["streak"], guest.figures()["best-streak"]) == (0, 1)


def test_a_streak_survives_a_flight_west(win, guest):
    win("2026-06-01 08:00", tz="Europe/London")
    assert board(guest.get("/?tz=America/New_York")) == ["cynic GGGGG"]
    assert win("2026-06-03 03:00", "2026-06-02", "America/New_York")["streak"] == 2


def test_a_date_skipped_by_a_flight_east_is_offered(win, guest, pin, clock):
    win("2026-06-01 20:00", tz="America/Los_Angeles")
    clock("2026-06-02 21:00")
    pin("knoll", "2026-06-02"), pin("shake", "2026-06-03")
    page = guest.get("/?tz=Australia/Sydney")
    assert (shown_date(page), text(page, "#offer")) == ("2026-06-03", "June 2 is still open")
    guest.play("shake")
    skipped = parse(guest.get("/")).select_one("#offer")["href"]
    assert figures(guest.play("knoll", url=skipped))["streak"] == 3
    assert not parse(guest.get("/")).select("#offer")


def test_an_open_date_after_a_frozen_one_is_offered(win, guest, pin, clock):
    for day in range(19, 27):
        win(f"2026-06-{day} 12:00")
    clock("2026-06-29 08:00")
    pin("knoll", "2026-06-29")
    assert text(guest.get("/"), "#offer") == "June 28 is still open"
    clock("2026-06-30 08:00")  # the only freeze is spent, so the streak has ended
    pin("shake", "2026-06-30")
    assert not parse(guest.get("/")).select("#offer")


def test_a_game_begun_before_midnight_keeps_its_word(guest, pin, clock):
    pin("cynic"), pin("knoll", "2026-06-11")
    clock("2026-06-10 23:59")
    guest.play("crane")
    action, fields = guest.form()
    clock("2026-06-11 00:01")
    response = guest.send(action, fields | {"guess": "cynic"})
    assert figures(response)["streak"] == 1
    assert (shown_date(guest.get("/")), board(guest.get("/"))) == ("2026-06-11", [])


def test_a_game_finished_after_its_date_closed_counts_apart(guest, pin):
    response = guest.play("cynic", url=pin("cynic", "2026-06-08").get_absolute_url())
    assert figures(response)["played"] == 0
    assert not Game.objects.get().on_time


@pytest.mark.slow
def test_a_guest_who_plays_daily_for_500_days_is_the_same_guest(guest, clock):
    for offset in range(500):
        clock(f"{date(2026, 6, 10) + timedelta(offset)} 12:00")
        response = guest.post("/checkword", {"word": "geese"}, "application/json")
        assert response.status_code == 200
    assert Player.objects.get().games.count() == 500
    assert guest.session.get_expiry_age() == 400 * 24 * 3600


def test_a_session_is_renewed_at_most_once_a_day(guest, clock):
    guest.play("geese")
    clock("2026-06-11 11:00")
    assert "sessionid" not in guest.get("/").cookies
    clock("2026-06-11 13:00")
    assert guest.get("/").cookies["sessionid"]["max-age"] == 400 * 24 * 3600
    assert Player.objects.get().last_seen.day == 11


@pytest.mark.parametrize(
    ("tz", "day"),
    [("Pacific/Kiritimati", "11"), ("Asia/Calcutta", "10"), ("Europe/Kiev", "10")]
    + [(bad, "10") for bad in ["Mars/Base", "../etc", "Europe", "%00", "x" * 999, ""]],
)
def test_today_is_the_date_in_the_named_zone_or_else_the_sites(guest, tz, day):
    assert shown_date(guest.get(f"/?tz={tz}")) == f"2026-06-{day}"


def test_the_zone_is_remembered(guest):
    guest.guess("geese", tz="Pacific/Kiritimati")
    assert shown_date(guest.get("/")) == "2026-06-11"


@pytest.mark.parametrize("day", ["2026-06-12", "2025-12-31", "2026-02-30", "9999-12-31"])
def test_a_date_that_has_not_opened_is_not_found(guest, pin, day):
    pin("cynic", "2026-06-12")
    assert guest.get(f"/play/classic/{day}/").status_code == 404
    assert guest.post(f"/play/classic/{day}/", {"guess": "cynic", "turn": 0}).status_code == 404


def test_a_session_ends_after_400_days_away(guest, clock):
    guest.play("geese")
    clock("2027-07-16 12:00")
    assert guest.get("/stats/export/").json()["games"] == []


@pytest.mark.parametrize("cookie", ['"abcdefgh\\000"', "a" * 5000, "nobodyhasthiskey"])
def test_a_made_up_session_cookie_is_a_newcomers(guest, cookie):
    assert guest.get("/", headers={"Cookie": f"sessionid={cookie}"}).status_code == 200


def test_the_stats_page_offers_todays_puzzle_until_it_is_finished(guest, puzzle, clock):
    guest.play("crane")
    assert text(guest.get("/stats/"), ".actions a") == "Play today’s puzzle"
    guest.play("cynic")
    assert text(guest.get("/stats/"), ".actions a") == "More puzzles"
    clock("2026-06-11 00:01")
    assert text(guest.get("/stats/"), ".actions a") == "Play today’s puzzle"


def test_a_deactivated_editions_stats_lead_to_no_missing_page(guest, puzzle, classic):
    guest.play("cynic")
    classic.is_active = False
    classic.save()
    cache.clear_all()
    links = {link["href"] for link in parse(guest.get("/stats/")).select("main a[href^='/']")}
    assert [link for link in links if guest.get(link).status_code != 200] == []
