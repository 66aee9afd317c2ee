"""Someone else's page with the game in a frame. On 127.0.0.1, it is another site than localhost."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit

from django.urls import reverse
from playwright.sync_api import FrameLocator, expect

from tests.browser.tab import Tab
from tests.visitor import text


class Framed(NamedTuple):
    """A reader's tab at that page, and the game in it."""

    tab: Tab
    frame: FrameLocator

    def expect(self, selector):
        return expect(self.frame.locator(selector))

    def begin(self):
        with self.tab.expect_response("**/help/"):
            self.frame.locator("#help-form button").click()
        return self

    def play(self, *words):
        self.tab.frames[1].wait_for_load_state()
        for word in words:
            turn = int(self.frame.locator("#turn").input_value())
            self.frame.locator(".boards").click()
            self.tab.enter(word)
            self.expect("#turn").to_have_value(str(turn + 1))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"<!DOCTYPE html><body style='margin: 0'>{self.server.html}".encode())


class HostPage(ThreadingHTTPServer):
    def __init__(self, device, live_server, set_site):
        super().__init__(("127.0.0.1", 0), Handler)
        self.device, self.site_url, self.set_site = device, live_server.url, set_site
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def code_for(self, edition, editor):
        """What the edition's admin page gives this signed-in test client to paste."""
        url = reverse("admin:games_edition_change", args=[edition.pk])
        return text(editor.get(url, HTTP_HOST=urlsplit(self.site_url).netloc), "#embed-code")

    def open(self, html, host="127.0.0.1", **options):
        """Allow the page to frame the game, give it this HTML, and open it on a new device."""
        self.html = html
        origin = f"http://{host}:{self.server_port}"
        self.set_site(frame_origins=[origin])
        tab = self.device(**options)
        tab.goto(origin)
        return Framed(tab, tab.frame_locator("iframe"))
