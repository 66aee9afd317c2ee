"""A league's page: its days, figures, refreshes and reactions."""

from datetime import date

import pytest

from accounts.models import Player, User
from games.leagues import day
from games.models import Game, League, Member, Puzzle, Reaction
from games.web.invitations import qr_svg
from tests.leagues.test_leagues import Club
from tests.visitor import Visitor, parse, text

pytestmark = pytest.mark.usefixtures("puzzle")
HTMX = {"HX-Request": "true"}


def react(club, sender, nickname, kind, **changes):
    member = Member.objects.get(nickname=nickname).pk
    fields = {"member": member, "date": "2026-06-10", "reaction": kind} | changes
    return sender.post(f"{club.url}react/", fields)


def reactions():
    return sorted(Reaction.objects.values_list("sender__nickname", "receiver__nickname", "kind"))


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["page", "refresh"])
def test_a_past_days_words_are_withheld_until_the_viewer_has_finished_it(club, play, headers):
    play(club.join("Bo"), 11), play(club.owner, 14)
    page = club.owner.get(f"{club.url}?day=2026-06-11", headers=headers)
    assert (text(page, "#games b"), "cynic" in page.text) == ("1/6", False)
    play(club.owner, 11, on=14)
    page = club.owner.get(f"{club.url}?day=2026-06-11", headers=headers)
    assert (text(page, "#games small"), text(page, "#games [aria-current] em")) == (
        "cynic",
        "Played late",
    )


def test_days_go_back_to_the_leagues_first_and_on_to_today(club, clock):
    clock("2026-06-12 13:00")

    def seen(asked):
        page = parse(club.owner.get(club.url, {"day": asked}))
        return [link["href"].removeprefix(club.url) for link in page.select(".month a")]

    assert seen("2026-06-11") == ["?day=2026-06-10", ""]
    assert seen("0001-01-01") == ["?day=2026-06-11"]
    assert seen("9999-12-31") == seen("soon") == ["?day=2026-06-11"]


@pytest.mark.parametrize(
    ("now", "said"), [("11:59", "Not finished yet"), ("12:00", "Did not finish")]
)
def test_nobody_has_missed_a_date_that_is_still_open_somewhere(club, clock, now, said):
    clock(f"2026-06-11 {now}")
    assert said in text(club.owner.get(f"{club.url}?day=2026-06-10"), "#waiting")


def test_games_from_before_a_member_joined_are_not_shown(club, play):
    bo = Visitor()
    play(bo, 10), play(bo, 13)
    club.join("Bo", bo)
    page = club.owner.get(f"{club.url}?day=2026-06-10")
    assert text(page, "[data-figure=finished]") == "0/1"


@pytest.mark.parametrize(
    ("won", "now", "skips_weekends", "streak"),
    [
        ([10, 11, 12], "12 13:00", False, 3),
        ([10, 11], "13 11:00", False, 2),  # the 12th is still open somewhere
        ([10, 11], "13 12:00", False, 0),
        ([10, 11, 13], "13 11:00", False, 2),
        ([10, 11, 13], "13 12:00", False, 1),
        ([11, 12, 15], "15 13:00", False, 1),
        ([11, 12, 15], "15 13:00", True, 3),
        ([11, 12, 13], "15 13:00", True, 2),
    ],
)
def test_the_groups_streak_is_the_dates_running_on_which_someone_won(
    club, play, clock, won, now, skips_weekends, streak
):
    League.objects.update(skips_weekends=skips_weekends)
    players = [club.owner, club.join("Bo")]
    for each in won:
        play(players[each % 2], each)
    clock(f"2026-06-{now}")
    assert text(club.owner.get(club.url), "[data-figure=streak]") == str(streak)


def test_an_average_is_of_games_won_whatever_their_tries(club, play):
    club.join("Bo")
    play(club.owner, 10, misses=1), play(club.owner, 11, misses=6), play(club.owner, 12, misses=4)
    Puzzle.objects.filter(date=date(2026, 6, 12)).update(tries=8)
    assert club.rows("#records tbody") == ["Ada 2 3.5", "Bo 0 -"]


def test_the_race_follows_the_leaders_and_the_viewer(club, play):
    for misses, member in enumerate([club.join(name) for name in "BCDEF"]):
        play(member, 10, misses=misses)
    play(club.owner, 12, misses=5)
    assert club.rows("#race-table") == [
        "Date B C D E Ada",
        "10 6 5 4 3 0",
        "11 6 5 4 3 0",
        "12 6 5 4 3 1",
    ]
    line = parse(club.owner.get(club.url)).select_one("#race > svg .own polyline")
    assert line["points"] == "0,130 13,130 27,130 40,117"


def test_many_games_come_in_pages_and_each_has_the_viewers_own(club):
    club.owner.play("cynic")
    league, game = League.objects.get(), Game.objects.values().get()
    players = Player.objects.bulk_create(Player() for _ in range(day.GAMES_A_PAGE + 2))
    Member.objects.bulk_create(Member(league=league, player=p, nickname=p.pk) for p in players)
    Game.objects.bulk_create(Game(**game | {"id": None, "player_id": p.pk}) for p in players)
    pages = [parse(club.owner.get(club.url, {"page": number})) for number in (1, 2)]
    assert (
        len({name.text for page in pages for name in page.select("#games bdi")}) == len(players) + 1
    )
    assert [page.select_one("#games [aria-current] bdi").text for page in pages] == ["Ada", "Ada"]
    everyone = pages[0].select_one("#all-records")["href"]
    assert len(club.rows("#records tbody", query=everyone)) == len(players) + 1


def test_a_refresh_is_empty_until_something_on_the_page_changes(
    club, clock, django_assert_max_num_queries
):
    bo = club.join("Bo")
    changes = [
        lambda: bo.play("cynic"),
        lambda: react(club, club.owner, "Bo", "fire"),
        lambda: react(club, club.owner, "Bo", "applause"),
        lambda: react(club, club.owner, "Bo", ""),
        lambda: club.join("Cy"),
        lambda: Member.objects.filter(nickname="Cy").update(nickname="Di"),
        lambda: club.manage(name="Family", skips_weekends="on"),
        lambda: club.manage(bo, "leave"),
        lambda: clock("2026-06-11 00:01"),
    ]
    page = club.owner.get(club.url)
    for change in changes:
        seen = {"seen": parse(page).select_one("#seen")["value"]}
        with django_assert_max_num_queries(8):
            assert club.owner.get(club.url, seen, headers=HTMX).status_code == 204
        change()
        page = club.owner.get(club.url, seen, headers=HTMX)
        assert page.status_code == 200
    assert bo.get(club.url, seen, headers=HTMX).status_code == 404


def test_a_reaction_is_the_same_however_often_it_is_sent(club):
    club.join("Bo").play("cynic")
    for kind, expected in [("fire", ["fire"]), ("applause", ["applause"]), ("", [])]:
        react(club, club.owner, "Bo", kind), react(club, club.owner, "Bo", kind)
        assert reactions() == [("Ada", "Bo", each) for each in expected]


def test_only_another_members_finished_game_takes_a_reaction(club):
    club.owner.play("cynic"), club.join("Bo").play("cynic"), club.join("Cy").play("crane")
    Club(nickname="Di").owner.play("cynic")
    for nickname, kind, changes in [
        ("Ada", "fire", {}),
        ("Cy", "fire", {}),
        ("Di", "fire", {}),
        ("Bo", "rude", {}),
        ("Bo", "fire", {"date": "2026-06-11"}),
        ("Bo", "fire", {"member": "9" * 30}),
    ]:
        reply = react(club, club.owner, nickname, kind, **changes)
        assert "not saved" in text(club.owner.get(reply["Location"]), ".notice")
    assert react(club, Visitor(), "Bo", "fire").status_code == 404
    assert reactions() == []


def test_reactions_follow_a_guest_into_an_account_and_go_with_its_data(club):
    laptop, user = Visitor(), User.objects.create_user("bo")
    laptop.force_login(user)
    club.join("Bo", laptop)
    phone, cy = club.join("Phone"), club.join("Cy")
    club.owner.play("cynic"), phone.play("cynic"), cy.play("cynic")
    react(club, laptop, "Ada", "fire"), react(club, phone, "Ada", "surprise")
    react(club, phone, "Cy", "fire"), react(club, laptop, "Phone", "fire")
    react(club, cy, "Phone", "applause")
    phone.force_login(user)
    assert reactions() == [("Bo", "Ada", "fire"), ("Bo", "Cy", "fire"), ("Cy", "Bo", "applause")]
    [kept] = cy.get("/stats/export/").json()["leagues"]
    assert kept["reactions_sent"] == [{"date": "2026-06-10", "kind": "applause"}]
    cy.post("/stats/delete/", {"confirm": "on"})
    assert reactions() == [("Bo", "Ada", "fire")]


def test_the_qr_code_is_the_invite_and_only_members_get_it(club):
    source = parse(club.owner.get(club.url)).select_one("img.qr")["src"]
    assert club.owner.get(source).content == qr_svg(club.invite)
    assert Visitor().get(source).status_code == 404
