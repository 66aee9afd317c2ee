"""The clock starts at noon UTC, and the page's usual hour is 18:00."""

import json
import time

import pytest
from django.core.management import call_command

from accounts.models import User
from games.models import Edition, Reminder
from games.reminders import delivery
from games.reminders.delivery import send_due
from tests.accounts.member import Member
from tests.reminders.browser import Subscription, turn_on, verified_claims
from tests.stand_in import stand_in
from tests.threads import at_once
from tests.visitor import board, parse


@pytest.fixture
def subscribe(service, puzzle):
    def subscribe(visitor=None, answer=201, at=service, **choices):
        subscription = Subscription(f"{at.url}/{answer}")
        assert turn_on(visitor or Member(), subscription, **choices).status_code == 303
        return subscription

    return subscribe


@pytest.fixture
def sent_at(clock, service):
    """Runs the job at each of these moments of June 2026, and counts what each run sent."""

    def sent_at(*moments):
        counts = []
        for moment in moments:
            clock(f"2026-06-{moment}")
            before = len(service.received)
            send_due()
            counts.append(len(service.received) - before)
        return counts

    return sent_at


def test_housekeep_sends_a_signed_message_that_only_the_browser_can_read(
    guest, subscribe, service, clock, settings
):
    subscription = subscribe(guest)
    key = parse(guest.get("/reminder/")).select_one("#reminder")["data-key"]
    guest.guess("crane")
    clock("2026-06-10 18:30")
    settings.SOLDLE_URL = "https://words.example:8443"
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "another", [settings.SECRET_KEY]
    call_command("housekeep")

    [push] = service.received
    message = subscription.decrypt(push.body)
    assert message["title"] == "Soldle · Classic"
    assert message["body"] == "Today’s puzzle is waiting for you."
    assert "cynic" not in json.dumps(message).lower()
    claims = verified_claims(push.headers["Authorization"], key)
    assert (claims["aud"], claims["sub"]) == (service.url, "https://words.example")
    assert 0 < claims["exp"] - time.time() < 24 * 3600
    assert push.headers["Content-Encoding"] == "aes128gcm"
    assert 80 * 60 < int(push.headers["TTL"]) <= 90 * 60
    settings.SOLDLE_URL = ""
    assert board(guest.get(message["data"])) == ["crane G--Y-"]


def test_it_goes_once_a_day_at_the_hour_in_the_players_zone(subscribe, sent_at):
    subscribe(tz="Asia/Tokyo", hour=8)
    assert sent_at("10 22:59", "10 23:00", "10 23:05", "11 00:30", "11 23:01") == [0, 1, 0, 0, 1]


def test_after_an_outage_it_may_be_a_little_late_and_no_more(subscribe, sent_at):
    subscribe()
    assert sent_at("10 19:55", "11 20:00", "12 03:00") == [1, 0, 0]


def test_one_that_is_set_after_its_hour_begins_tomorrow(subscribe, sent_at):
    subscribe(hour=11)
    assert sent_at("10 12:05", "11 11:00") == [0, 1]


def test_it_follows_a_traveller_and_never_comes_twice_for_a_date(guest, subscribe, sent_at):
    subscribe(guest, tz="Europe/Paris")
    assert sent_at("10 16:00") == [1]
    guest.guess("crane", tz="America/New_York")
    assert sent_at("10 22:00", "11 16:00", "11 22:00") == [0, 0, 1]


def test_a_new_hour_does_not_bring_a_second_that_day(guest, subscribe, sent_at):
    subscribe(guest)
    assert sent_at("10 18:00") == [1]
    guest.drawn("/reminder/")(save="", hour=21)
    assert sent_at("10 21:00", "11 18:00", "11 21:00") == [0, 0, 1]


def test_a_finished_puzzle_needs_no_reminder(guest, subscribe, sent_at):
    subscribe(guest)
    guest.play("cynic")
    assert sent_at("10 18:00", "11 18:00") == [0, 1]


def test_it_is_for_the_edition_and_in_the_language_that_it_was_asked_from(
    editions, subscribe, sent_at, service
):
    visitor = Member(headers={"Accept-Language": "es"})
    subscription = subscribe(visitor, url="/reminder/?edition=duo")
    visitor.play("cynic")
    assert sent_at("10 18:00") == [1]
    visitor.drawn("/settings/")(language="fr")
    assert sent_at("11 18:00") == [1]
    first, second = (subscription.decrypt(push.body) for push in service.received)
    assert (first["body"], first["data"]) == ("El juego de hoy te espera.", "/play/duo/")
    assert second["body"] == "La grille du jour vous attend."
    Edition.objects.filter(slug="duo").update(is_active=False)
    assert sent_at("12 18:00") == [0]


def test_it_pauses_while_its_edition_is_hidden_and_its_page_says_so(subscribe, sent_at, set_site):
    subscribe(visitor := Member())
    set_site(only_own_editions=True)
    assert sent_at("10 18:00") == [0]
    assert "no longer available" in visitor.get("/reminder/").text
    set_site(only_own_editions=False)
    assert sent_at("11 18:00") == [1]


@pytest.mark.parametrize(
    ("answer", "sent"),
    [
        (404, [1, 0, 0]),
        (410, [1, 0, 0]),
        (429, [1, 1, 1]),
        (503, [1, 1, 1]),
        (500, [1, 0, 1]),
        (403, [1, 0, 1]),
        (307, [1, 0, 1]),  # and is not followed
    ],
)
def test_only_the_dead_are_dropped_and_only_the_surely_lost_are_retried(
    subscribe, sent_at, answer, sent, caplog
):
    subscription = subscribe(answer=answer)
    assert sent_at("10 18:00", "10 18:05", "11 18:00") == sent
    is_dead = answer in (404, 410)
    assert Reminder.objects.exists() is not is_dead
    assert (f"({answer})" in caplog.text) is not is_dead
    assert subscription.token not in caplog.text


def test_a_service_that_could_not_be_reached_is_tried_again(subscribe, sent_at, service, settings):
    with stand_in() as stopped:
        settings.SOLDLE_OUTBOUND_HOSTS += [stopped.host]
        subscribe(at=stopped)
    assert sent_at("10 18:00") == [0]
    Reminder.objects.update(endpoint=f"{service.url}/201/back")
    assert sent_at("10 18:05", "10 18:10") == [1, 0]


def test_a_service_that_hangs_holds_up_nobody_else(
    subscribe, sent_at, settings, monkeypatch, impatient
):
    monkeypatch.setattr(delivery, "BATCH", 2)
    with stand_in() as hanging:
        settings.SOLDLE_OUTBOUND_HOSTS += [hanging.host]
        for _ in range(4):
            subscribe(at=hanging, answer="hang")
        subscribe()
        assert (sent_at("10 18:00"), len(hanging.received)) == ([1], 2)
        hanging.status = 201
        sent_at("10 18:05")
        paths = [push.path for push in hanging.received]
    assert len(set(paths)) == len(paths) == 4


def test_a_long_run_leaves_the_rest_for_the_next(subscribe, sent_at, monkeypatch, impatient):
    monkeypatch.setattr(delivery, "BATCH", 2)
    monkeypatch.setattr(delivery, "LONGEST_RUN_SECONDS", 1)
    for answer in ["hang", 201, 201]:
        subscribe(answer=answer)
    assert sent_at("10 18:00", "10 18:05") == [2, 1]


def test_a_host_that_is_no_longer_allowed_is_not_dialled(subscribe, sent_at, service, settings):
    subscribe()
    settings.SOLDLE_OUTBOUND_HOSTS = []
    assert (sent_at("10 18:00"), service.dialled) == ([0], 0)


def test_a_browser_whose_session_was_ended_gets_no_more(guest, subscribe, sent_at):
    guest.sign_up()
    subscribe(guest)
    assert sent_at("10 18:00") == [1]
    User.objects.update(password="changed by an admin")
    assert (sent_at("11 18:00"), Reminder.objects.count()) == ([0], 0)


def test_a_guests_reminder_goes_on_after_signing_up(guest, subscribe, sent_at):
    subscribe(guest)
    guest.sign_up()
    assert (guest.name, sent_at("10 18:00")) == ("ada", [1])


@pytest.mark.django_db(transaction=True)
def test_racing_jobs_send_each_reminder_once(subscribe, service, clock):
    tokens = [subscribe().token for _ in range(8)]
    clock("2026-06-10 18:00")
    at_once(lambda _: send_due(), range(3))
    assert sorted(push.path.removeprefix("/201/") for push in service.received) == sorted(tokens)


def test_on_a_members_only_site_only_members_are_reminded(subscribe, sent_at, set_site):
    member = Member()
    member.force_login(User.objects.create_user("ada"))
    subscribe(member), subscribe()
    set_site(members_only=True)
    assert sent_at("10 18:01") == [1]
    assert Reminder.objects.get(player__user=None).last_date is None
