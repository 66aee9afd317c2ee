"""What the API lists and refuses, and that each refusal is JSON."""

import pytest
from django.db import OperationalError

from accounts.models import User
from games import cache
from games.api import replies
from games.models import Edition, Game
from tests.api.caller import error, get, post
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("puzzle")
URL = "/api/games/classic/"


def listed(visitor):
    editions = visitor.get("/api/editions/").json()["editions"]
    return {each["edition"]: (each["turn"], each["outcome"]) for each in editions}


def test_an_unlisted_edition_is_listed_only_for_those_who_have_played_it(editions, guest):
    Edition.objects.filter(slug="duo").update(is_listed=False)
    assert listed(guest) == dict.fromkeys(editions.keys() - {"duo"}, (0, "playing"))
    post(guest, "crane", "duo"), post(guest, "cynic")
    assert (listed(guest)["duo"], listed(guest)["classic"]) == ((1, "playing"), (1, "won"))


def test_a_hidden_edition_plays_at_its_address_and_an_inactive_one_does_not(
    editions, guest, set_site
):
    Edition.objects.filter(slug="duo").update(is_bundled=False)
    set_site(only_own_editions=True)
    assert post(guest, "crane").status_code == 200
    assert set(listed(guest)) == {"duo"}
    Edition.objects.update(is_active=False)
    cache.clear_all()
    assert listed(guest) == {}
    assert error(get(guest)) == error(post(guest, "geese")) == (404, "no_puzzle")


def test_a_members_only_site_plays_with_its_members(guest, set_site):
    set_site(members_only=True)
    assert error(get(guest)) == error(post(guest, "crane")) == (403, "members_only")
    guest.force_login(User.objects.create_user("ada"))
    assert post(guest, "crane").status_code == 200
    assert Game.objects.get().player.user.username == "ada"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"slug": "nowhere"}, (404, "no_puzzle")),
        ({"date": "2026-06-12"}, (404, "no_puzzle")),
        ({"date": "2025-12-31"}, (404, "no_puzzle")),
        ({"date": "soon"}, (400, "bad_request")),
        ({"tz": "Mars"}, (400, "bad_request")),
        ({"tz": "Mars", "date": "2026-06-10"}, (400, "bad_request")),
    ],
)
def test_both_methods_refuse_the_same_days(guest, pin, fields, expected):
    pin("knoll", "2026-06-12")
    assert error(get(guest, **fields)) == error(post(guest, "crane", **fields)) == expected


def test_guesses_share_the_pages_limits(guest, settings):
    settings.SOLDLE_GUESSES_PER_MINUTE = settings.SOLDLE_GUESTS_PER_HOUR = 1
    guest.play("crane", "geese")
    for refused in [post(guest, "tools"), post(Visitor(), "tools")]:
        assert (error(refused), "Retry-After" in refused) == ((429, "rate_limited"), True)
    assert Game.objects.get().turn_count == 2


def test_another_site_cannot_play(guest):
    foreign = {"Origin": "https://elsewhere.example"}
    sent = guest.post(URL, {"guess": "crane"}, "application/json", headers=foreign)
    assert error(sent) == (403, "foreign_origin")
    as_a_form = guest.post(URL, '{"guess": "crane"}', "text/plain")
    assert error(as_a_form) == (415, "unsupported_media_type")
    assert "Access-Control-Allow-Origin" not in guest.get(URL, headers=foreign)
    assert not Game.objects.exists()


def test_every_error_under_api_is_json():
    caller = Visitor(enforce_csrf_checks=True)
    for url in ["/api/", "/api/games/", "/api/games/a.b/", URL.rstrip("/")]:
        assert error(caller.get(url)) == error(caller.post(url)) == (404, "not_found")
    for url in [URL, "/api/editions/", "/api/openapi.json"]:
        assert error(caller.delete(url)) == (405, "method_not_allowed")
    assert caller.post("/api/editions/")["Allow"] == "GET, HEAD"
    assert error(caller.get(URL + "?" + "a&" * 20_000)) == (400, "bad_request")
    assert error(caller.get("/api/x", headers={"Host": "other.example"})) == (400, "unknown_host")
    assert error(post(caller, "a" * 3_000_000)) == (413, "too_large")
    assert "“guess”" in caller.post(URL, {"word": "crane"}, "application/json").json()["message"]


@pytest.mark.parametrize(
    ("fault", "expected"),
    [(KeyError, (500, "server_error")), (OperationalError, (503, "unavailable"))],
)
def test_a_fault_is_json_too(monkeypatch, fault, expected):
    def fail(*_):
        raise fault

    monkeypatch.setattr(replies, "game", fail)
    assert error(get(Visitor(raise_request_exception=False))) == expected
