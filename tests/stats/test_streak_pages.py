from datetime import date

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from games.models import Game, Stats
from games.stats.streak_news import streak_news
from tests.lists import MISSES
from tests.visitor import parse, text

WEEK = "4" * 7


def words(element):
    return " ".join(element.get_text().split())


def freezes(guest):
    return int(text(guest.get("/stats/"), "[data-stat=freezes]"))


def marked(page, attribute):
    return [int(cell.text.split()[0]) for cell in parse(page).select(f".calendar [{attribute}]")]


@pytest.mark.parametrize(
    ("days", "guesses", "news"),
    [
        ("", ["cynic"], ""),
        ("444", ["cynic"], ""),
        ("4" * 6, ["cynic"], "A 7-day streak! You earned a freeze, which covers a missed day."),
        ("4" * 364, ["cynic"], "A 365-day streak!"),
        ("444x444", ["cynic"], "A new best: 4 days!"),
        ("444x4444", ["cynic"], ""),
        (WEEK + ".", ["cynic"], "Your streak is safe A freeze covered June 9."),
        (
            WEEK * 2 + "..",
            ["cynic"],
            "Your streak is safe Freezes covered the two days you missed.",
        ),
        (
            WEEK + "." + "4" * 13,
            ["cynic"],
            "You earned a streak freeze It will cover a day that you miss.",
        ),
        ("4" * 20, ["cynic"], ""),
        ("4" * 291, MISSES, "Your 291-day streak has ended"),
        ("4", MISSES, ""),
        (
            "4444.",
            ["cynic"],
            "Welcome back Your last streak reached 4 days. A new one starts here.",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_result_leads_with_what_happened(
    guest, past, puzzle, django_assert_num_queries, days, guesses, news
):
    past(days)
    guest.play(*guesses)
    game, stats = Game.objects.of(guest.player_id, puzzle), Stats.objects.get()
    with django_assert_num_queries(0):
        html = render_to_string("stats/streak_news.html", {"news": streak_news(game, stats)})
    assert words(BeautifulSoup(html, "html.parser")) == news


def test_a_streak_that_an_open_date_can_save_is_not_said_to_have_ended(guest, past, puzzle, clock):
    clock("2026-06-10 08:00")
    past("4444.")
    guest.play("cynic")
    news = streak_news(Game.objects.of(guest.player_id, puzzle), Stats.objects.get())
    assert (news.kind, news.days, news.open_url) == ("still-open", 4, "/play/classic/2026-06-09/")


@pytest.mark.parametrize(
    ("days", "guesses", "news"),
    [
        ("4" * 5, ["knoll"], "A 7-day streak!"),
        ("4" * 6, ["knoll"], "A 7-day streak!"),
        ("4" * 28, ["knoll"], "A 30-day streak!"),
        ("4" * 29, ["knoll"], ""),
        ("4" * 10, ["knoll"], ""),
        ("4444x444", ["knoll"], "A new best: 5 days!"),
        ("4444", ["knoll"], "Your streak is safe"),
        ("4" * 10, MISSES, "Your 10-day streak has ended"),
        ("4444", MISSES, ""),
    ],
    ids=lambda value: str(value)[:24],
)
def test_yesterday_played_after_today_leads_with_what_it_did_to_the_streak(
    guest, past, pin, clock, days, guesses, news
):
    clock("2026-06-10 08:00")
    pin("knoll", "2026-06-09")
    past(days + ".")
    guest.play("cynic")
    clock("2026-06-10 08:05")
    reply = guest.play(*guesses, url="/play/classic/2026-06-09/")
    assert " ".join(map(words, parse(reply).select("#lead"))) == news


def test_yesterdays_news_is_old_once_today_is_played(guest, past, pin, clock):
    clock("2026-06-10 08:00")
    pin("knoll", "2026-06-09")
    past("4" * 5 + ".")
    guest.play("knoll", url="/play/classic/2026-06-09/")
    clock("2026-06-10 08:05")
    assert text(guest.play("cynic"), "#lead b") == "A 7-day streak!"
    assert not parse(guest.get("/play/classic/2026-06-09/")).select("#lead")


def test_a_freeze_comes_back_when_its_date_is_played_on_time_after_all(guest, past, pin, clock):
    clock("2026-06-10 08:00")
    pin("knoll", "2026-06-09")
    past(WEEK + ".")
    assert freezes(guest) == 1
    guest.play("cynic")
    assert (guest.figures()["streak"], freezes(guest)) == (8, 0)
    guest.play("knoll", url="/play/classic/2026-06-09/")
    assert (guest.figures()["streak"], freezes(guest)) == (9, 1)
    assert marked(guest.get("/stats/"), "data-frozen") == []


def test_the_calendar_shows_frozen_days_before_and_after_the_last_game(guest, past):
    past(WEEK * 2 + ".44.")
    for url in ["/stats/", "/play/classic/archive/"]:
        assert marked(guest.get(url), "data-frozen") == [6, 9]
    assert (guest.figures()["streak"], freezes(guest)) == (16, 0)


def test_the_board_shows_the_streak_and_the_last_guess_updates_it(guest, past):
    assert parse(guest.get("/")).select_one("#streak").has_attr("hidden")
    past("444")
    assert text(guest.get("/"), "#streak b") == "3"
    assert text(guest.play("cynic"), "#streak[hx-swap-oob] b") == "4"


def test_the_archive_marks_yesterday_until_it_is_played_or_closes(guest, past, pin, clock):
    def still_open(query=""):
        return marked(guest.get(f"/play/classic/archive/{query}"), "data-still-open")

    assert still_open() == []
    clock("2026-06-10 11:00")
    assert (still_open(), still_open("?tz=Pacific/Kiritimati")) == ([9], [9, 10])
    assert text(guest.get("/play/classic/archive/"), ".still-open a") == "June 9 is still open"
    past("4")
    assert still_open() == []


def test_the_stats_page_counts_archive_and_practice_games_only_once_there_are_some(guest, pin):
    assert not parse(guest.get("/stats/")).select("#other-games small")
    action, _ = guest.form("/play/classic/practice/")
    guest.play("crane", url=action)
    guest.send(action, {"give_up": ""})
    totals = parse(guest.get("/stats/")).select("#other-games small")
    assert [each.text.strip() for each in totals] == ["Won 0 of 1"]


def test_the_stats_page_shows_the_trend_and_the_favourite_openers(guest, past):
    assert not parse(guest.get("/stats/")).select("#trend, #openers")
    past("5" * 10 + "x", last=date(2026, 5, 1), opener="those")
    past("3" * 10)
    page = parse(guest.get("/stats/"))
    assert [each.text for each in page.select("#trend dd")] == ["4.0", "5.0", "3.0"]
    heights = [int(point.split(",")[1]) for point in page.polyline["points"].split()]
    assert heights == sorted(heights)
    assert heights[0] < heights[-1]
    assert list(map(words, page.select("#openers tbody tr"))) == ["those 11 5.0", "crane 10 3.0"]
