import threading
from contextlib import contextmanager
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server

import pytest

from tests.engines.phone import ENTER
from tests.play.test_mode_contract import SCRIPTS
from tests.site.pages import owner, pages
from tests.visitor import Visitor

pytestmark = [pytest.mark.browsers, pytest.mark.processes]

ICONS = "[...document.querySelectorAll('svg:not(#map, #map *)')]"
LARGEST_ICON = f"Math.max(...{ICONS}.map((icon) => icon.clientWidth))"


def guess(phone, word):
    turn = int(phone.evaluate("document.querySelector('#turn').value"))
    if phone.evaluate("document.querySelector('soldle-keyboard') !== null"):
        for key in [*word, "Enter"]:
            phone.tap(f"[data-key={key}]")
    else:
        phone.find("#guess").send_keys(word + ENTER)
    phone.wait_for(f"#turn[value='{turn + 1}']")
    phone.wait_until("document.getAnimations().length === 0")


@pytest.mark.parametrize("slug", SCRIPTS)
def test_a_game_in_each_mode_is_won_and_fits_a_phone(phone, editions, slug):
    phone.begin(f"/play/{slug}/")
    for word in SCRIPTS[slug][0]:
        guess(phone, word)
        assert phone.overflow() == 0
        assert phone.evaluate(LARGEST_ICON) <= 36
    phone.wait_for("#ending[open] #result[data-outcome=won]")
    assert phone.overflow() == 0


def test_the_map_draws_the_world_and_a_guessed_country(phone, editions):
    phone.begin("/play/places/")
    guess(phone, "Brazil")
    for part, narrowest in [("#map .land", 800), ("#pin-0 use", 90)]:
        phone.wait_until(f"document.querySelector('{part}').getBBox().width > {narrowest}")


def overflows(phone, url):
    phone.goto(url)
    return phone.overflow() > 0


def test_no_page_overflows_a_phone(phone, values):
    member = owner()
    strangers, own = pages(Visitor(), values), pages(member, values)
    assert {"/accounts/login/", "/play/"} <= set(strangers)
    assert [url for url in strangers if url not in own and overflows(phone, url)] == []
    phone.driver.add_cookie({"name": "sessionid", "value": member.session.session_key})
    phone.goto("/admin/")
    assert phone.evaluate("location.pathname") == "/admin/"
    assert [url for url in own if overflows(phone, url)] == []


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


@contextmanager
def second_address(live_server):
    """The site on a port that closes afterwards, and keeps no connection open."""
    with make_server("127.0.0.1", 0, live_server.thread.httpd.get_app(), Server) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://localhost:{server.server_port}"
        finally:
            server.shutdown()


def test_with_no_connection_the_last_board_or_the_offline_page_shows(phone, puzzle, live_server):
    with second_address(live_server) as phone.site:
        phone.goto("/")
        phone.wait_until("navigator.serviceWorker.controller?.state === 'activated'")
    # Automation is a private session, where WebKit empties a cache once no open page holds it.
    if "WebKit" not in phone.evaluate("navigator.userAgent"):
        phone.goto("/")
        phone.wait_for("soldle-game #offline")
        assert phone.overflow() == 0
    phone.goto("/play/")
    assert phone.find("h1").text == "You are offline"
    assert phone.overflow() == 0
