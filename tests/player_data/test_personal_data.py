from datetime import date
from uuid import uuid4

import pytest
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.sessions.models import Session

from accounts.models import Player, User
from games import stats
from games.leagues.models import Webhook
from games.models import Game, League, Stats
from games.rules.totals import Totals
from tests.lists import MISSES
from tests.pasts import give_past
from tests.visitor import Visitor, board, parse, text

SIGN_UP = {"username": "ada", "password1": "correct horse", "password2": "correct horse"}


def test_the_export_has_every_game_but_no_unfinished_games_answer(guest, pin):
    guest.play("knoll", url=pin("knoll", "2026-06-09").get_absolute_url())
    guest.play("crane", url=pin("cynic").get_absolute_url())
    guest.post("/accounts/signup/", SIGN_UP)
    response = guest.get("/stats/export/")
    data = response.json()
    assert [game["answers"] for game in data["games"]] == [["knoll"], None]
    assert data["games"][1]["turns"] == [{"guess": "crane", "replies": ["G--Y-"]}]
    assert data["account"]["username"] == "ada"
    assert "cynic" not in response.text
    assert User.objects.get().password not in response.text


def test_a_newcomer_exports_nothing_and_stays_a_newcomer(guest):
    assert guest.get("/stats/export/").json()["games"] == []
    assert not Player.objects.exists()


@pytest.mark.parametrize("signed_up", [False, True])
def test_deleting_removes_all_of_one_player_and_nothing_of_another(guest, puzzle, signed_up):
    other = Visitor()
    other.play("cynic"), guest.play("cynic")
    if signed_up:
        guest.post("/accounts/signup/", SIGN_UP)
        guest.post("/accounts/reauthenticate/", {"password": SIGN_UP["password1"]})
    assert guest.post("/stats/delete/").status_code == 200
    assert "has been deleted" in guest.post("/stats/delete/", {"confirm": "on"}, follow=True).text
    assert [model.objects.count() for model in (User, Player, Game, Stats)] == [0, 1, 1, 1]
    assert Session.objects.get().pk == other.session.session_key
    assert board(guest.get("/")) == []


def test_the_delete_page_lists_everything_that_goes(guest, puzzle, classic):
    guest.post("/accounts/signup/", SIGN_UP)
    guest.post("/accounts/reauthenticate/", {"password": SIGN_UP["password1"]})
    assert not parse(guest.get("/stats/delete/")).select("#destroyed")
    player, friend = Player.objects.get(), Player.objects.create()
    stats.import_totals(player.pk, classic, Totals(100, 100, {}, 100, 100, date(2026, 6, 9)))
    guest.play("cynic")
    for name in ["Solo", "<b>Family"]:
        guest.post("/leagues/new/", {"name": name, "nickname": "Ada"})
    family = League.objects.get(name="<b>Family")
    family.members.create(player=friend, nickname="Bo")
    Webhook.objects.create(league=family, owner=family.owner(), announced_until=date(2026, 6, 9))
    former = League.objects.create(edition=classic).former_members.create(player=player)
    former.wins.create(
        league=former.league, first_date=puzzle.date, last_date=puzzle.date, points=1
    )
    guest.post("/challenges/new/", {"word": "zelda"})
    guest.post("/rooms/new/", {"nickname": "Ada", "rounds": 1})
    player.word_sets.create(name="Week 3")
    player.reminders.create(browser=uuid4(), edition=classic, hour=9)
    assert {line.text for line in parse(guest.get("/stats/delete/")).select("#destroyed li")} == {
        "1 game",
        "Your imported stats",
        "Your statistics and badges, and a best streak of 101 days",
        "The league “Solo”, which has no other member",
        "Your membership and points in the league “<b>Family”",
        "The daily digest of “<b>Family”, which stops for everyone",
        "Your nickname among the past winners of leagues you have left",
        "1 challenge that you set, with everyone’s games of it",
        "Your nicknames and points in live rooms",
        "The word set “Week 3”, with its pupils, their results and any live room that uses it",
        "Your daily reminders",
    }


def test_an_older_delete_page_does_not_destroy_what_it_did_not_list(guest, puzzle):
    guest.play("crane")
    delete = guest.drawn("/stats/delete/")
    guest.post("/leagues/new/", {"name": "Family", "nickname": "Ada"})
    page = delete(confirm="on")
    assert (page.status_code, League.objects.count()) == (409, 1)
    assert "Family" in text(page, "#destroyed")
    guest.drawn("/stats/delete/")(confirm="on")
    assert not Player.objects.exists()


def test_deleting_an_account_asks_for_the_password_again(guest, clock):
    guest.post("/accounts/signup/", SIGN_UP)
    clock("2026-06-10 15:00")
    assert "reauthenticate" in guest.post("/stats/delete/", {"confirm": "on"})["Location"]
    assert User.objects.exists()


def test_the_calendar_leads_to_each_board_played(guest, pin):
    for day, words in [("05-31", ["cynic"]), ("06-08", MISSES), ("06-09", ["crane"])]:
        guest.play(*words, url=pin("cynic", f"2026-{day}").get_absolute_url())

    def days(query):
        links = parse(guest.get(f"/stats/classic/{query}")).select(".calendar a[data-outcome]")
        return {link["href"][-6:-1]: link["data-outcome"] for link in links}

    assert days("") == days("?month=9999-12") == days("?month=x")
    assert days("") == {"06-08": "lost", "06-09": "playing"}
    assert days("?month=2026-05") == {"05-31": "won"}


def test_the_result_invites_only_a_guest_with_a_streak(guest, puzzle):
    invitation, loser = "#result a[href='/accounts/signup/']", Visitor()
    for player, words in [(loser, MISSES), (guest, ["crane", "geese", "knoll", "cynic"])]:
        player.post("/help/")
        give_past(player.player_id, puzzle.edition, "4444")  # the offer comes on the fifth day
        player.play(*words)
    assert not parse(loser.get("/")).select(invitation)
    assert parse(guest.get("/")).select(invitation)
    guest.post("/accounts/signup/", SIGN_UP)
    assert not parse(guest.get("/")).select(invitation)


def test_a_newcomer_can_undo_and_delete_nothing_without_becoming_a_guest(guest):
    assert guest.post("/stats/import/", {"undo": ""}).status_code == 303
    assert guest.post("/stats/delete/", {"confirm": "on"}).status_code == 303
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("url", "field"), [("/stats/delete/", "confirm"), ("/stats/import/", "undo")]
)
def test_a_form_with_a_wrong_token_does_nothing_even_if_it_holds_a_guess(guest, puzzle, url, field):
    guest.play("cynic")
    guest.post("/stats/import/", {"played": 9, "won": 9, "last_date": "2026-06-09", "confirm": ""})
    guest.handler.enforce_csrf_checks = True
    guest.post(url, {field: "on", "guess": "", "csrfmiddlewaretoken": "x" * 64})
    assert guest.figures()["played"] == 10


def test_a_deletion_that_fails_deletes_nothing_and_leaves_the_player_signed_in(guest, monkeypatch):
    guest.post("/leagues/new/", {"name": "Family", "nickname": "Ada"})
    guest.post("/accounts/signup/", SIGN_UP)
    guest.post("/accounts/reauthenticate/", {"password": SIGN_UP["password1"]})
    monkeypatch.setattr(User, "delete", lambda _: 1 / 0)
    guest.raise_request_exception = False
    assert guest.post("/stats/delete/", {"confirm": "on"}).status_code == 500
    assert guest.get("/stats/export/").json()["leagues"][0]["name"] == "Family"


@pytest.mark.parametrize("by_admin", [False, True])
def test_a_deleted_players_own_league_closes_at_once(guest, by_admin):
    url = guest.post("/leagues/new/", {"name": "Family", "nickname": "Ada"})["Location"]
    invite = parse(guest.get(url)).select_one("a#invite")["href"]
    if by_admin:
        Player.objects.all().delete()
    else:
        guest.post("/stats/delete/", {"confirm": "on"})
        assert not League.objects.exists()
    assert Visitor().get(invite).status_code == 404


@pytest.mark.parametrize("in_bulk", [False, True])
def test_an_admin_deletes_an_account_as_its_owner_would_but_is_logged(guest, admin_client, in_bulk):
    guest.post("/accounts/signup/", SIGN_UP)
    guest.post("/leagues/new/", {"name": "Family", "nickname": "Ada"})
    ids = [User.objects.get(username="ada").pk, User.objects.create_user("never_played").pk]
    if in_bulk:
        chosen = {"action": "delete_selected", "_selected_action": ids, "post": "yes"}
        admin_client.post("/admin/accounts/user/", chosen)
    else:
        for pk in ids:
            admin_client.post(f"/admin/accounts/user/{pk}/delete/", {"post": "yes"})
    assert [user.username for user in User.objects.all()] == ["admin"]
    assert not League.objects.exists()
    assert LogEntry.objects.filter(action_flag=DELETION).count() == 2


def test_the_only_superuser_is_warned_before_deleting_themselves(guest):
    root = User.objects.create_superuser("root", password="correct horse")
    guest.force_login(root)
    guest.post("/accounts/reauthenticate/", {"password": "correct horse"})
    assert guest.post(f"/admin/accounts/user/{root.pk}/delete/", {"post": "y"}).status_code == 403
    assert "only admin" in guest.post("/stats/delete/", {"confirm": "on"}).text
    guest.post("/stats/delete/", {"confirm": "on", "last_admin": "on"})
    assert not User.objects.exists()


def test_a_browser_with_no_player_is_not_told_that_anything_is_gone(guest):
    assert (
        "nothing was deleted" in guest.post("/stats/delete/", {"confirm": "on"}, follow=True).text
    )
    assert "no imported stats" in guest.post("/stats/import/", {"undo": ""}, follow=True).text
