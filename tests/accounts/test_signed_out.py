"""A form that was drawn for one player never acts for another, and its tab is told why."""

import pytest
from django.contrib.sessions.models import Session

from accounts.models import Player, User
from games.models import Game, ImportedTotals, League
from tests.accounts.member import PASSWORD, Member
from tests.visitor import board, parse, text

SIGN_IN = "a[href^='/accounts/login/']"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def tab(ada):
    """A second device of Ada's, which has imported totals and a game in progress."""
    ada.post("/stats/import/", {"played": 9, "won": 9, "last_date": "2026-06-09", "confirm": ""})
    ada.play("crane")
    tab = Member(enforce_csrf_checks=True)
    tab.drawn("/accounts/login/")(login="ada", password=PASSWORD)
    tab.drawn("/accounts/reauthenticate/")(password=PASSWORD)
    return tab


@pytest.fixture(params=["in another tab", "from another device", "and then seen", "session gone"])
def sign_out(request, ada, tab):
    def sign_out():
        if request.param == "in another tab":
            tab.drawn("/accounts/logout/")()
        elif request.param == "session gone":
            Session.objects.filter(pk=tab.session.session_key).delete()
        else:
            ada.post("/accounts/sessions/")
        if request.param == "and then seen":
            tab.get("/play/")

    return sign_out


def test_a_signed_out_tabs_forms_do_nothing_and_offer_sign_in(tab, sign_out):
    forms = [
        (tab.drawn("/stats/delete/"), {"confirm": "on"}),
        (tab.drawn("/stats/import/"), {"undo": ""}),
        (tab.drawn("/leagues/new/"), {"name": "Family", "nickname": "Ada"}),
        (tab.drawn("/settings/"), {"theme": "dark"}),
    ]
    sign_out()
    for send, fields in forms:
        response = send(**fields)
        assert (response.status_code, text(response, "h1")) == (403, "You are signed out")
        assert parse(response).select(f"main {SIGN_IN}")
    counts = [model.objects.count() for model in (User, Player, ImportedTotals, League)]
    assert (counts, Player.objects.get().theme) == ([1, 1, 1, 0], "auto")


def test_a_signed_out_tab_downloads_no_empty_file(tab, sign_out):
    link = parse(tab.get("/stats/")).select_one("a[href^='/stats/export/']")["href"]
    assert tab.get(link).json()["account"]["username"] == "ada"
    sign_out()
    assert text(tab.get(link), "h1") == "You are signed out"


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("url", ["/", "/play/classic/2026-06-09/"], ids=["under way", "new"])
def test_a_signed_out_board_plays_nothing_and_says_so(tab, sign_out, url, htmx):
    action, fields = tab.form(url)
    sign_out()
    response = tab.send(action, fields | {"guess": "cecum"}, htmx)
    assert (response.status_code, text(response, ".message")) == (409, "You are signed out")
    assert parse(response).select_one(SIGN_IN)["id"] == "offer"
    assert Game.objects.get().turn_count == 1


def test_a_board_that_looks_again_offers_sign_in_until_a_guest_plays(ada, tab):
    stamp = parse(tab.get("/")).select_one("[stamp]")["stamp"]
    ada.post("/accounts/sessions/")
    response = tab.get("/", {"stamp": stamp}, headers=HTMX)
    assert (board(response), text(response, "#offer")) == ([], "Signed out. Sign in")
    assert text(tab.get("/"), "#offer") == "Signed out. Sign in"
    tab.play("geese")
    assert not parse(tab.get("/")).select(SIGN_IN)


def test_a_form_of_one_account_does_not_act_for_the_next(tab):
    send = tab.drawn("/stats/delete/")
    tab.drawn("/accounts/logout/")()
    tab.drawn("/accounts/signup/")(username="bo", password1=PASSWORD, password2=PASSWORD)
    assert text(send(confirm="on"), "h1") == "That page was out of date"
    assert User.objects.count() == 2


def test_a_guess_for_one_players_game_is_not_played_in_anothers_that_looks_the_same(ada, guest):
    seen = parse(ada.play("crane")).select_one("#turn")["data-seen"]
    guest.play("crane")
    assert guest.guess("cecum", seen=seen).status_code == 409


def test_a_first_guess_for_a_guest_who_is_gone_makes_no_new_one(guest):
    guest.post("/help/")
    action, fields = guest.form()
    Player.objects.all().delete()
    assert guest.send(action, fields | {"guess": "crane"}).status_code == 409
    assert not Player.objects.exists()


def test_an_ended_session_can_still_send_the_sign_in_form(ada, tab):
    token = parse(tab.get("/settings/")).select_one("[name=csrfmiddlewaretoken]")["value"]
    ada.post("/accounts/sessions/")
    tab.sign_in(csrfmiddlewaretoken=token)
    assert tab.name == "ada"
    assert not parse(tab.get("/")).select(SIGN_IN)
