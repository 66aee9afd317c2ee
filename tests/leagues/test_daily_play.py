"""A player's leagues on their result and on the games page."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.leagues.templatetags.leagues import nth
from games.models import League
from tests.leagues.test_leagues import Club
from tests.visitor import parse

pytestmark = pytest.mark.usefixtures("puzzle")


def lines(visitor, url):
    links = parse(visitor.get(url)).select("#league, #leagues a, #more-leagues a")
    return [" ".join(link.text.split()) for link in links]


def result(day):
    return f"/play/classic/2026-06-{day}/result/"


def test_a_result_gives_the_days_place_and_the_weeks(club, play):
    bo, _ = club.join("Bo"), club.join("Cy")
    play(club.owner, 10)
    assert lines(club.owner, result(10)) == ["Family First to finish today, 1st this week"]
    play(bo, 11), play(club.owner, 11, misses=2)
    assert lines(club.owner, result(11)) == ["Family 2nd of 2 today, 1st this week"]
    assert lines(bo, result(11)) == ["Family 1st of 2 today, 2nd this week"]
    assert lines(club.owner, result(10)) == ["Family 1st of 1 that day, 1st that week"]


def test_a_game_that_does_not_count_has_no_place(club, play):
    League.objects.update(skips_weekends=True)
    play(club.owner, 13), play(club.owner, 11, on=13)
    assert lines(club.owner, result(13)) == lines(club.owner, result(11)) == []


def test_several_leagues_take_turns_on_the_result(club, play):
    Club(name="Work", nickname="Bo").join("Ada", club.owner)
    play(club.owner, 10), play(club.owner, 11)
    shown = lines(club.owner, result(10)) + lines(club.owner, result(11))
    assert sorted(line.split()[0] for line in shown) == ["Family", "Work"]


def test_the_games_page_says_who_has_played(club):
    club.join("Bo").play("cynic"), club.join("Cy").play("crane")
    assert lines(club.owner, "/play/") == ["Family 1 of 3 played Classic · Bo"]


@pytest.mark.parametrize("url", [result(10), "/play/"])
def test_more_leagues_take_no_more_queries(club, url):
    def queries():
        club.owner.get(url)
        with CaptureQueriesContext(connection) as captured:
            club.owner.get(url)
        return len(captured)

    club.owner.play("cynic")
    few = queries()
    for name in "XYZ":
        Club(name=name, nickname="Bo").join("Ada", club.owner)
    assert queries() == few


def test_the_games_page_folds_more_leagues(club):
    url = "/play/"
    for name in "XYZ":
        Club(name=name, nickname="Bo").join("Ada", club.owner)
    assert len(lines(club.owner, url)) == 4
    assert "Z" in [name.text for name in parse(club.owner.get(url)).select("details b")]


def test_a_site_without_leagues_shows_none(club, set_site):
    club.owner.play("cynic")
    set_site(turned_off=["leagues"])
    assert lines(club.owner, result(10)) == lines(club.owner, "/play/") == []


def test_places_have_their_english_endings():
    assert " ".join(map(nth, [1, 2, 3, 4, 11, 12, 13, 21, 102, 111])) == (
        "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th"
    )
