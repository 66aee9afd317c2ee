"""Browsers that a link has made one guest, when one of them links again, signs in or leaves."""

import pytest

from accounts.models import FormerGuest, Player
from games import housekeeping
from games.models import Game, Reminder
from tests.accounts.member import Member
from tests.visitor import Visitor, board, parse, text

pytestmark = pytest.mark.usefixtures("puzzle")

SIGN_IN = "a[href^='/accounts/login/']"
DELETED = "A linked browser deleted your games."


def link(maker, taker):
    page = maker.post("/transfer/", {"create": ""}, follow=True)
    return taker.post(parse(page).select_one("a#invite")["href"], {"confirm": ""})


@pytest.fixture
def phone():
    phone = Member()
    phone.play("crane")
    return phone


@pytest.fixture
def laptop(phone):
    laptop = Member()
    link(phone, laptop)
    return laptop


def test_browsers_stay_one_guest_in_whatever_order_they_are_linked(phone, laptop):
    tablet, app, work = Member(), Member(), Member()
    link(tablet, app)
    link(tablet, phone)  # two pairs
    link(work, tablet)  # and again, before the laptop has heard of the first
    for browser in [laptop, app, phone, tablet, work]:
        page = browser.get("/")
        assert (len(board(page)), parse(page).select(f".lasting, {SIGN_IN}")) == (1, [])
        assert browser.player_id == Player.objects.get().pk


@pytest.mark.parametrize("htmx", [True, False])
def test_an_open_board_plays_on_after_another_browser_has_linked_again(phone, laptop, htmx):
    action, fields = laptop.form()
    link(Member(), phone)
    assert laptop.send(action, fields | {"guess": "geese"}, htmx).status_code < 400
    assert Game.objects.get().turn_count == 2


def test_an_open_board_that_looks_again_is_still_current(phone, laptop):
    stamp = parse(laptop.get("/")).select_one("[stamp]")["stamp"]
    link(Member(), phone)
    reply = laptop.get("/", {"stamp": stamp}, headers={"HX-Request": "true"})
    assert len(board(reply)) == 1


@pytest.mark.parametrize("turn", [{}, {"turn": 1}])
def test_a_script_plays_on_after_another_browser_has_linked_again(phone, laptop, turn):
    link(Member(), phone)
    reply = laptop.post("/checkword", {"word": "geese"} | turn, content_type="application/json")
    assert (reply.status_code, Game.objects.get().turn_count) == (200, 2)


def test_the_browser_that_takes_a_link_keeps_the_settings_that_it_chose(phone):
    app = Member()
    phone.post("/settings/", {"language": "fr"})
    app.post("/settings/", {"theme": "dark", "high_contrast": "on"})
    link(phone, app)
    kept = Player.objects.values_list("theme", "high_contrast", "language").get()
    assert kept == ("dark", True, "fr")


def test_when_one_signs_up_the_others_are_told_and_are_not_let_in(phone, laptop):
    link(Member(), phone)
    phone.sign_up("ada")
    page = laptop.get("/")
    assert "your games are now in that account" in text(page, ".message")
    assert not parse(page).select("#help[data-open]")
    assert (board(page), text(page, "#offer"), laptop.name) == ([], "Signed out. Sign in", None)
    laptop.sign_in("ada")
    assert len(board(laptop.get("/"))) == 1


@pytest.mark.parametrize("by_guessing", [False, True])
def test_when_one_deletes_the_others_are_told_and_offered_no_account(phone, laptop, by_guessing):
    action, fields = laptop.form()
    assert "in every browser linked to this one" in text(phone.get("/stats/delete/"), "main")
    phone.post("/stats/delete/", {"confirm": "on"})
    page = laptop.send(action, fields | {"guess": "geese"}) if by_guessing else laptop.get("/")
    assert (board(page), text(page, ".lasting"), parse(page).select(SIGN_IN)) == ([], DELETED, [])
    assert not parse(laptop.get("/")).select(f".message, {SIGN_IN}")
    assert len(board(laptop.play("geese"))) == 1


def test_forgetting_a_browser_leaves_the_others_alone(phone, laptop, classic):
    session = laptop.session
    session["device"] = browser = "5" * 32
    session.save()
    for each in [browser, "6" * 32]:
        Reminder.objects.create(
            player_id=phone.player_id, browser=each, endpoint=each, edition=classic, hour=9
        )
    stolen_cookie = laptop.twin()
    page = laptop.post("/accounts/forget/", follow=True)
    assert text(page, ".notice") == "This browser is no longer linked to your games."
    assert (board(laptop.get("/")), parse(laptop.get("/")).select(SIGN_IN)) == ([], [])
    assert (board(stolen_cookie.get("/")), len(board(phone.get("/")))) == ([], 1)
    assert Reminder.objects.get().endpoint == "6" * 32


def test_forgetting_is_safe_to_tap_twice_and_ends_the_guests_forms(phone):
    borrowed = Visitor(enforce_csrf_checks=True)
    borrowed.play("geese")
    forget, delete = borrowed.drawn("/accounts/forget/"), borrowed.drawn("/stats/delete/")
    forget(by=borrowed.twin())
    assert forget().status_code == 303
    assert text(delete(confirm="on"), "h1") == "That page was out of date"
    assert Game.objects.count() == 2


def test_an_account_signs_out_instead_of_being_forgotten(phone):
    phone.sign_up("ada")
    assert phone.post("/accounts/forget/")["Location"] == "/accounts/logout/"
    assert phone.name == "ada"


def test_a_former_guest_is_remembered_only_while_a_browser_could_hold_it(phone, clock):
    link(Member(), phone)
    for day, count in [("2027-07-15", 1), ("2027-07-17", 0)]:
        clock(f"{day} 12:00")
        housekeeping.clear_out()
        assert FormerGuest.objects.count() == count
