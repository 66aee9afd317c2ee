"""Where a reminder cannot arrive, and a browser that replaces its subscription."""

import json

import pytest
from django.test import Client
from django.utils.http import urlsafe_base64_decode

from games.models import Reminder
from games.reminders import keys, reach
from games.reminders.delivery import send_due
from tests.accounts.member import Member
from tests.reminders.browser import Subscription, turn_on
from tests.visitor import parse, text

SAFARI = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Version/18.0 Mobile/15E148 Safari/604.1"
CHROME = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/131.0.0.0 Safari/537.36"
RENEW = "/reminder/renew/"


@pytest.fixture
def apple(service, monkeypatch, puzzle):
    def rules(request):
        claims = json.loads(urlsafe_base64_decode(request.headers["Authorization"].split(".")[1]))
        return (403, {}) if claims["sub"].endswith(("localhost", ".local")) else None

    service.rules = rules
    monkeypatch.setattr(reach, "APPLE_HOSTS", ["127.0.0.1"])
    return service


@pytest.mark.parametrize(
    "url", ["", "https://localhost", "https://hill.local", "https://192.0.2.1"]
)
def test_apple_is_not_promised_without_a_public_name(guest, settings, url):
    form = guest.drawn("/reminder/")
    settings.SOLDLE_URL = url
    page = form(on="", **Subscription("https://web.push.apple.com").fields)
    assert "SOLDLE_URL" in text(page, "[data-note=refused]")
    assert not Reminder.objects.exists()


def test_apple_takes_a_reminder_only_while_the_site_has_its_name(
    guest, apple, settings, clock, caplog
):
    form = guest.drawn("/reminder/")
    settings.SOLDLE_URL = "https://words.example"
    form(on="", **Subscription(f"{apple.url}/201").fields)
    clock("2026-06-10 18:00")
    send_due()
    assert (len(apple.received), "not taken" in caplog.text) == (1, False)
    settings.SOLDLE_URL = ""
    clock("2026-06-11 18:00")
    send_due()
    assert "(403)" in caplog.text
    assert "SOLDLE_URL" in text(guest.drawn("/reminder/")(save=""), "[data-note=refused]")
    assert Reminder.objects.exists()


@pytest.mark.parametrize(
    ("origin", "agent", "is_offered"),
    [
        ("https://words.example", SAFARI, True),
        ("http://words.example", CHROME, False),
        ("http://localhost", CHROME, True),
        ("http://localhost", SAFARI, False),
    ],
)
def test_it_is_offered_only_where_it_can_arrive(puzzle, settings, origin, agent, is_offered):
    scheme, host = origin.split("://")
    settings.SOLDLE_URL, settings.ALLOWED_HOSTS = "" if host == "localhost" else origin, [host]
    headers = {"Host": host, "User-Agent": agent}
    page = Client().get("/settings/", secure=scheme == "https", headers=headers)
    assert page.status_code == 200
    assert bool(parse(page).select("[href^='/reminder/']")) is is_offered


def test_safari_is_told_why_before_it_is_asked_for_permission(classic):
    page = Member().get("/reminder/", headers={"User-Agent": SAFARI})
    assert "SOLDLE_URL" in text(page, "[data-note=apple]")


def test_a_replaced_subscription_gets_the_next_reminder(guest, service, puzzle, clock):
    turn_on(guest, Subscription(f"{service.url}/410"))
    clock("2026-06-10 18:00")
    given, new = guest.get(RENEW).json(), Subscription(f"{service.url}/201")
    assert given["key"] == keys.public_key()
    assert guest.post(RENEW, new.fields).status_code == 204
    send_due()
    [push] = service.received
    assert new.decrypt(push.body)["tag"] == "reminder"


def test_renewal_takes_only_a_push_service_and_only_from_the_reminders_browser(guest):
    own = Subscription()
    turn_on(guest, own)
    assert guest.post(RENEW, Subscription("https://other.example").fields).status_code == 422
    assert Member().post(RENEW, Subscription().fields).status_code == 404
    assert Reminder.objects.get().endpoint == own.endpoint
