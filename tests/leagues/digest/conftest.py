import json
import re
from datetime import date

import pytest
from django.utils import timezone

from games.leagues.digest import delivery
from games.models import Game
from tests.leagues.test_leagues import Club
from tests.lists import MISSES
from tests.stand_in import stand_in


def real_rules(server, request):
    if any("contentUrl" not in each for each in json.loads(request.body).get("attachments", [])):
        return 400, {}  # as Teams does
    if discord := re.match(r"/api(?:/v(\d+))?/webhooks/", request.path):
        if not re.match(r"DiscordBot \(https?://\S+, \S+\)", request.headers["User-Agent"]):
            return 403, {}
        if server.retry_after and int(discord[1] or 6) < 8:
            return server.status, {"Retry-After": f"{server.retry_after}000"}
    return None


@pytest.fixture
def chat(settings):
    with stand_in() as server:
        settings.SOLDLE_OUTBOUND_HOSTS = [server.host]
        server.status, server.rules = 200, lambda request: real_rules(server, request)
        yield server


@pytest.fixture
def club(puzzle):
    return Club()


@pytest.fixture
def hooked(club, chat):
    """Ada's league, with a digest at 09:00 UTC from Thursday 11 June 2026."""
    url = f"{chat.url}/hooks/topsecrettopsecret1234"
    assert club.manage(webhook_url=url, tz="UTC").status_code == 303
    return club


@pytest.fixture
def run(chat, clock):
    """Runs the job at a moment of 2026, and returns the bodies that the chat got from it."""

    def run(moment):
        clock(f"2026-{moment}")
        before = len(chat.received)
        delivery.send_due()
        return [json.loads(each.body) for each in chat.received[before:]]

    return run


@pytest.fixture
def play(pin, clock):
    def play(visitor, day, misses=0):
        if timezone.now().day != day:
            clock(f"2026-06-{day:02} 13:00")
        if not Game.objects.filter(puzzle__date=date(2026, 6, day)).exists():
            pin("cynic", f"2026-06-{day:02}")
        visitor.play(*[*MISSES[:misses], "cynic"][:6], url=f"/play/classic/2026-06-{day:02}/")

    return play
