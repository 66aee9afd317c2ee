from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from accounts import limits
from accounts.models import Player
from games.models import Game
from soldle import settings as defaults
from tests.processes import TINY_SITE, Site, redis_server
from tests.visitor import Visitor, text
from tools.ports import free_port

pytestmark = pytest.mark.usefixtures("puzzle")


def check(visitor, word="xxxxx", **headers):
    return visitor.post("/checkword", {"word": word}, "application/json", headers=headers)


@pytest.fixture(autouse=True)
def no_shared_redis(settings):
    settings.REDIS_URL = ""


def test_guesses_are_limited_for_each_player_and_for_a_minute(guest, settings, clock):
    settings.SOLDLE_GUESSES_PER_MINUTE = 2
    guest.play("crane", "cecum", "geese")  # the first makes the player
    for response in [guest.guess("boost"), guest.guess("boost", htmx=False), check(guest, "boost")]:
        assert response.status_code == 429
        assert "Too many guesses" in response.text
        assert 0 < int(response["Retry-After"]) <= 60
    assert Game.objects.get().turn_count == 3
    Visitor().play("crane", "cecum")
    clock("2026-06-10 12:01")
    guest.play("boost")


def test_new_guests_are_limited_for_each_address(settings):
    settings.SOLDLE_GUESTS_PER_HOUR, settings.SOLDLE_PROXY_COUNT = 1, 1
    addresses = ["192.0.2.1", "198.51.100.9, 192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2"]
    replies = [check(Visitor(), "crane", **{"X-Forwarded-For": each}) for each in addresses]
    assert [reply.status_code for reply in replies] == [200, 429, 200, 200, 429]
    assert Player.objects.count() == 3


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [
        ("192.0.2.7:1, 192.0.2.1:51234", "192.0.2.1"),
        ("[2001:db8::1]:51234", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("unknown:80", "127.0.0.1"),
    ],
)
def test_a_forwarded_address_may_have_a_port(rf, settings, forwarded, address):
    settings.SOLDLE_PROXY_COUNT = 1
    assert limits.client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address


def test_a_forwarded_address_is_ignored_without_a_proxy(rf):
    request = rf.get("/", headers={"X-Forwarded-For": "192.0.2.1"})
    assert limits.client_address(request) == "127.0.0.1"


def test_the_defaults_leave_room_for_a_fast_player_and_a_school(settings):
    for limit, needed in [(limits.GUESSES, 60), (limits.NEW_GUESTS, 1000)]:
        most = getattr(defaults, limit.setting)
        setattr(settings, limit.setting, most)
        for _ in range(most):
            limit.spend("someone")
        with pytest.raises(limits.LimitReached):
            limit.spend("someone")
        assert most >= needed


@pytest.mark.processes
def test_workers_share_counts_through_redis_and_go_on_without_it():
    port = free_port()
    one, two = (limits.Counter(f"redis://127.0.0.1:{port}") for _ in range(2))
    with redis_server(port):
        counts = [worker.add_one("key", 60) for worker in [one, two] * 30]
    assert counts[-1] >= 55
    assert [two.add_one("other", 60) for _ in range(6)] == [1, 2, 3, 4, 5, 6]


def test_a_large_body_is_refused_unread(guest):
    assert check(guest, "x" * 300_000).json()["error"] == "too_large"
    response = guest.post("/stats/import/", {"pasted": "x" * 300_000})
    assert (response.status_code, "256.0" in text(response, "main")) == (413, True)


def test_visitors_with_no_address_share_one_count(rf):
    assert limits.client_address(rf.get("/", REMOTE_ADDR="")) == "unknown"


@pytest.mark.parametrize(
    ("url", "pasted"), [("/stats/import/", "x" * 300_000), ("/%00", "")], ids=["large", "NUL"]
)
def test_an_early_refusal_is_not_in_the_last_visitors_language(guest, url, pasted):
    Visitor(headers={"Accept-Language": "ja"}).get("/")
    assert text(guest.post(url, {"pasted": pasted}), "h1") == "That didn’t work"


@pytest.mark.processes
def test_a_form_in_an_unreadable_encoding_is_a_400(tmp_path):
    """On a real server: the test client skips the WSGI door and the CSRF check."""
    site, port = Site(tmp_path, DJANGO_SETTINGS_MODULE=TINY_SITE), free_port()
    with site.serving(port):
        for parameter in ["charset=ISO-8859-1", "charset=rot13", "a*=bogus''%41"]:
            headers = {
                "Content-Type": f"application/x-www-form-urlencoded; {parameter}",
                "Cookie": f"csrftoken={'x' * 32}",
            }
            with pytest.raises(HTTPError, match="400"):
                urlopen(Request(f"http://127.0.0.1:{port}/settings/?a=b", b"theme=dark", headers))


def test_a_count_outlasts_thousands_of_others():
    counter = limits.Counter("")
    for key in ["mine", *map(str, range(3000))]:
        counter.add_one(key, 3600)
    assert counter.add_one("mine", 3600) == 2
