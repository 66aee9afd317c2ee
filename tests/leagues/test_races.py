"""Pairs of requests at the same moment, over and over. On PostgreSQL they really overlap."""

import pytest
from django.db import connection

from accounts.models import Player, User
from games.models import Challenge, Game, League, Member
from tests.leagues.test_leagues import Club
from tests.threads import at_once
from tests.visitor import Visitor

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("puzzle")]
ROUNDS = 12 if connection.vendor == "postgresql" else 1  # SQLite has one writer at a time
ERASE = "/stats/delete/", {"confirm": "on"}


def race(*actions):
    """An error in either is raised here, a deadlock too."""
    replies = at_once(lambda action: action(), actions)
    assert [reply.status_code for reply in replies if reply.status_code >= 500] == []


def league_actions(club, member):
    admin = Visitor()
    admin.force_login(
        User.objects.get_or_create(username="root", is_staff=True, is_superuser=True)[0]
    )
    league = League.objects.latest("pk")
    chosen = member and Member.objects.get(player=member.player_id).pk
    return {
        "delete": lambda: club.manage(action="delete"),
        "admin deletes": lambda: admin.post(
            f"/admin/games/league/{league.pk}/delete/", {"post": "y"}
        ),
        "join": lambda: Visitor().post(club.invite, {"nickname": "Cy"}),
        "owner leaves": lambda: club.manage(action="leave"),
        "owner erases": lambda: club.owner.twin().post(*ERASE),
        "owner starts another": lambda: club.owner.post(
            "/leagues/new/", {"name": "B", "nickname": "A"}
        ),
        "leave": lambda: club.manage(member, action="leave"),
        "erase": lambda: member.post(*ERASE),
        "react": lambda: club.manage(
            action="react", member=chosen, date="2026-06-10", reaction="fire"
        ),
        "bar": lambda: club.manage(action="remove", member=chosen, keep_link="on"),
        "hand over": lambda: club.manage(action="hand-over", member=chosen),
        "remove": lambda: club.manage(action="remove", member=chosen),
    }


@pytest.mark.parametrize("name", ["delete", "leave", "bar", "hand over"])
def test_both_halves_of_a_double_tap_end_well(name):
    club = Club()
    tap = league_actions(club, club.join("Bo"))[name]
    assert [reply.status_code for reply in at_once(lambda _: tap(), range(2))] == [303, 303]


@pytest.mark.parametrize(
    ("one", "other", "has_member"),
    [
        ("delete", "join", False),
        ("admin deletes", "join", False),
        ("owner leaves", "join", False),
        ("owner erases", "join", False),
        ("owner erases", "owner starts another", False),
        ("delete", "leave", True),
        ("delete", "erase", True),
        ("owner leaves", "leave", True),
        ("hand over", "leave", True),
        ("remove", "leave", True),
        ("bar", "erase", True),
        ("react", "erase", True),
    ],
)
def test_changes_to_a_league_take_turns(one, other, has_member):
    for _ in range(ROUNDS):
        club = Club()
        member = club.join("Bo") if has_member else None
        if member and one == "react":
            member.play("crane", "cynic")
        actions = league_actions(club, member)
        race(actions[one], actions[other])
        assert not League.objects.filter(members=None).exists()


@pytest.mark.parametrize("word", ["crane", "cecum"], ids=["a miss", "a win"])
@pytest.mark.parametrize("how", ["delete", "erase"])
def test_a_challenge_goes_whole_even_as_its_first_guess_arrives(how, word):
    for _ in range(ROUNDS):
        setter, friend = Visitor(), Visitor()
        url = setter.post("/challenges/new/", {"word": "cecum"})["Location"]
        action, fields = friend.form(url)
        friend.post("/help/")
        player, removal = setter.player_id, ERASE if how == "erase" else [f"{url}delete/"]
        race(
            lambda: setter.post(*removal),  # noqa: B023
            lambda: friend.send(action, fields | {"guess": word}),  # noqa: B023
        )
        assert not Challenge.objects.exists()
        assert not Game.objects.exists()
        assert Player.objects.filter(pk=player).exists() == (how == "delete")
