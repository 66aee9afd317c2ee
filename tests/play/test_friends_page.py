"""Leagues, challenges, rooms and sets are found in one place."""

import pytest

from accounts.models import Player, User
from games.models import Site
from games.rules.state import Entry
from games.sets import editing
from tests.visitor import Visitor, parse, text

WAYS = {
    "leagues": ("Leagues", ["/leagues/new/"]),
    "challenges": ("Challenges", ["/challenges/new/"]),
    "rooms": ("Live rooms", ["/join/", "/rooms/new/"]),
    "sets": ("Word sets", ["/join/", "/sets/new/"]),
}


def links(response, selector):
    return [link["href"] for link in parse(response).select(selector)]


@pytest.mark.parametrize("feature", Site.Feature.values)
def test_the_games_page_leads_to_whichever_is_offered(puzzle, guest, set_site, feature):
    set_site(turned_off=[other for other in Site.Feature.values if other != feature])
    name, expected = WAYS[feature]
    assert text(guest.get("/play/"), "#together[href='/leagues/'] small") == name
    page = guest.get("/leagues/")
    assert (text(page, "main h2"), links(page, "main a")) == (name, expected)


def test_it_lists_a_players_own_and_nobody_elses(guest):
    teacher = Player.objects.create(user=User.objects.create_user("teacher"))
    editing.create(owner=teacher, name="Week 3", language="en", words=[Entry("ox", "ox")])
    guest.force_login(teacher.user)
    own = [
        guest.drawn("/leagues/new/")(name="Family", nickname="Ann").url,
        guest.drawn("/challenges/new/")(word="Zelda").url,
        guest.drawn("/rooms/new/")(nickname="Ann").url,
        "/sets/",
    ]
    assert links(guest.get("/leagues/"), ".chips a") == own
    other = Visitor()
    assert links(other.get("/leagues/"), ".chips a") == []
    room = other.drawn("/rooms/new/")(nickname="Ben").url
    for url in ["/leagues/", "/rooms/new/"]:
        assert links(other.get(url), ".chips a") == [room]


def test_a_guest_who_would_make_a_set_is_told_why_they_must_sign_in(guest):
    assert "need an account to make" in text(guest.get("/sets/new/", follow=True), ".notice")
    assert "need an account to make" not in guest.get("/accounts/login/").text
