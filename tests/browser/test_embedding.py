"""The site is on localhost. A page on 127.0.0.1 is another site; one on another port is not."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab


@pytest.fixture
def embed(device, live_server, puzzle, set_site):
    """Opens a page on this host that frames the game, and gives its tab and the frame."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f"<iframe src='{live_server.url}/' width=340 height=620>".encode())

    def embed(host, **options):
        origin = f"http://{host}:{server.server_port}"
        set_site(frame_origins=[origin])
        tab = device(**options)
        tab.goto(origin)
        return tab, tab.frame_locator("iframe")

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield embed
        server.shutdown()


@pytest.fixture(params=["https", "plain http"])
def says_where(request, live_server):
    """Whether Sec-Fetch headers arrive. Over plain http, only localhost gets them."""
    server = live_server.thread.httpd
    site = server.get_app()

    def without_them(environ, respond):
        return site({key: environ[key] for key in environ if "SEC_FETCH" not in key}, respond)

    server.set_app(site if request.param == "https" else without_them)
    yield request.param == "https"
    server.set_app(site)


def opened_by(tab, link):
    with tab.context.expect_page() as opened:
        link.click()
    return Tab(opened.value)


@pytest.mark.parametrize("has_script", [True, False])
def test_another_sites_frame_says_that_it_cannot_play_and_offers_a_tab(
    embed, says_where, live_server, has_script
):
    tab, frame = embed("127.0.0.1", java_script_enabled=has_script)
    if not (says_where or has_script):
        frame.locator("#guess").fill("geese")
        frame.locator("#guess").press("Enter")
        expect(frame.locator("main")).to_contain_text("was not saved")
    expect(frame.locator("main")).to_contain_text("needs cookies")
    own = opened_by(tab, frame.locator("#open-in-tab"))
    own.expect("#guess-form").to_be_attached()
    assert own.url == f"{live_server.url}/"


def test_a_frame_on_the_same_site_plays_and_opens_the_account_in_a_tab(embed):
    tab, frame = embed("localhost")
    with tab.expect_response("**/help/"):
        frame.locator("#help-form button").click()
    tab.enter("geese")
    expect(frame.locator("#turn")).to_have_value("1")
    opened_by(tab, frame.get_by_label("Account")).expect("h1").to_have_text("Keep your streak")


def test_a_frame_whose_player_must_sign_in_offers_a_tab(embed, says_where, set_site):
    tab, frame = embed("localhost")
    with tab.expect_response("**/help/"):
        frame.locator("#help-form button").click()
    tab.frames[1].evaluate("navigator.serviceWorker.ready.then(() => true)")
    set_site(members_only=True)
    tab.enter("geese")
    expect(frame.locator("main")).to_contain_text("is for members")
    tab.reload()
    opened_by(tab, frame.locator("#open-in-tab")).expect("h1").to_have_text("Sign in")


def test_a_game_under_way_leads_to_sign_in_once_the_site_is_for_members(tab, set_site):
    tab.play("geese")
    set_site(members_only=True)
    tab.enter("cynic")
    tab.expect("#members-only").to_contain_text("are saved")
    assert tab.url.endswith("/accounts/login/?next=%2F")
    assert tab.violations() == []
