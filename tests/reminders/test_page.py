import subprocess
import sys

import pytest

from accounts.models import Player
from games.models import Reminder
from games.reminders import keys, subscriptions
from tests.accounts.member import Member
from tests.reminders.browser import Subscription, turn_on
from tests.threads import at_once
from tests.visitor import parse, text

pytestmark = pytest.mark.usefixtures("classic")


def is_on(visitor):
    return parse(visitor.get("/reminder/")).select_one("[role=switch]")["aria-checked"] == "true"


def transfer(source, target, **fields):
    source.drawn("/transfer/")(create="")
    link = parse(source.get("/transfer/")).select_one("a#invite")["href"]
    assert target.drawn(link)(confirm="", **fields).status_code == 303


def test_a_newcomer_turns_it_on_and_one_plain_post_turns_it_off(guest):
    assert (is_on(guest), Player.objects.count()) == (False, 0)
    turn_on(guest, hour=7)
    assert (is_on(guest), Reminder.objects.get().hour) == (True, 7)
    guest.drawn("/reminder/")(off="")
    assert (is_on(guest), Reminder.objects.count()) == (False, 0)


def test_the_settings_link_to_it_for_the_edition_on_show(editions, guest):
    board = parse(guest.get("/play/duo/")).select_one("#guess-form")["action"]
    page = guest.get("/settings/", {"board": board}, headers={"Host": "localhost"})
    link = parse(page).select_one("a[href^='/reminder/']")["href"]
    turn_on(guest, url=link)
    assert Reminder.objects.get().edition == editions["duo"]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"endpoint": "https://push.example/a"}, "doesn’t support"),
        ({"endpoint": "http://fcm.googleapis.com/a"}, "doesn’t support"),
        ({"endpoint": ""}, "could not set up"),
        ({"endpoint": "https://fcm.googleapis.com/" + "a" * 2000}, "could not set up"),
        ({"p256dh": "B" + "A" * 86}, "could not set up"),
        ({"p256dh": "é"}, "could not set up"),
        ({"auth": "short"}, "could not set up"),
        ({"hour": "24"}, "valid choice"),
        ({"edition": "none\0"}, "valid choice"),
    ],
)
def test_bad_input_is_explained_and_stores_nothing(guest, fields, says):
    response = turn_on(guest, **fields)
    assert response.status_code == 422
    assert says in text(response, "[data-note=refused], .errorlist")
    assert not Player.objects.exists()


def test_saving_in_a_tab_left_open_does_not_turn_it_back_on(guest):
    turn_on(guest)
    stale = guest.drawn("/reminder/")
    guest.drawn("/reminder/")(off="")
    assert "has been turned off" in text(stale(save=""), "[data-note=refused]")
    assert not is_on(guest)


def test_a_browser_has_one_reminder_however_often_it_subscribes(guest):
    same, without_cookies = Subscription(), Member()
    turn_on(guest)
    turn_on(guest, same)
    turn_on(without_cookies, same)
    assert Reminder.objects.get().player_id == without_cookies.player_id


def test_browsers_past_the_limit_are_refused_until_others_are_turned_off(guest, monkeypatch):
    monkeypatch.setattr(subscriptions, "MAX_BROWSERS", 1)
    guest.sign_up()
    turn_on(guest)
    other, stranger = Member(), Member()
    turn_on(stranger)
    other.sign_in()
    assert "at most" in text(turn_on(other), "[data-note=refused]")
    other.drawn("/reminder/")(off_everywhere="")
    turn_on(other)
    assert [is_on(each) for each in (guest, other, stranger)] == [False, True, True]


def test_signing_out_ends_that_browsers_reminder_and_no_other(guest):
    other = Member()
    turn_on(guest)
    guest.sign_up()
    other.sign_in()
    turn_on(other)
    assert (is_on(guest), Reminder.objects.count()) == (True, 2)
    guest.post("/accounts/logout/")
    assert (is_on(other), Reminder.objects.count()) == (True, 1)


def test_a_guests_reminder_ends_when_someone_else_signs_in(guest):
    Member().sign_up()
    turn_on(guest)
    guest.sign_in(not_mine="on")
    assert (guest.name, Reminder.objects.count()) == ("ada", 0)


@pytest.mark.parametrize(("fields", "is_kept"), [({}, True), ({"not_mine": "on"}, False)])
def test_a_transfer_keeps_the_browsers_reminder_unless_it_is_disowned(guest, fields, is_kept):
    app = Member()
    turn_on(app)
    transfer(guest, app, **fields)
    assert (is_on(app), Reminder.objects.exists(), is_on(guest)) == (is_kept, is_kept, False)


def test_a_merge_keeps_the_newest_up_to_the_limit(guest, monkeypatch):
    monkeypatch.setattr(subscriptions, "MAX_BROWSERS", 1)
    app = Member()
    turn_on(guest)
    turn_on(app)
    transfer(guest, app)
    assert (is_on(guest), is_on(app)) == (False, True)


def test_the_download_and_the_page_hold_none_of_the_subscriptions_secrets(guest):
    subscription = Subscription()
    turn_on(guest, subscription, hour=7)
    download = guest.get("/stats/export/")
    assert [(each["edition"], each["hour"]) for each in download.json()["reminders"]] == [
        ("classic", 7)
    ]
    shown = download.text + guest.get("/reminder/").text
    assert not any(secret in shown for secret in [subscription.token, *subscription.keys.values()])


def test_deleting_a_player_deletes_their_reminder(guest):
    turn_on(guest)
    guest.drawn("/stats/delete/")(confirm="on")
    assert (Player.objects.count(), Reminder.objects.count()) == (0, 0)


@pytest.mark.django_db(transaction=True)
def test_nodes_that_race_to_make_the_key_share_one():
    assert len(set(at_once(lambda _: keys.public_key(), range(4)))) == 1


@pytest.mark.processes
def test_a_web_worker_loads_no_library_for_sending():
    script = "import sys, soldle.wsgi, soldle.urls; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "games.reminders.views" in loaded
    assert not loaded & {"aiohttp", "pywebpush"}
