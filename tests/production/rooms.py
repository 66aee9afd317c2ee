"""A room's players over real connections: its forms, and its event stream."""

import contextlib
import html
import json
import re
import time

from games.rooms.state import Racer
from games.web.streams import retry
from soldle.server.streams import RENEW_MS

PATIENCE_SECONDS = 60


def open_room(host, *guests):
    """Gives the room's path. The host is Player 0, and the others count on from there."""
    path = host.submit("/rooms/new/", {"nickname": "Player 0", "rounds": 1}).headers["Location"]
    for number, guest in enumerate(guests, 1):
        assert guest.submit(f"{path}join/", {"nickname": f"Player {number}"}).status == 303
    return path


def guess(browser, path, word, turn):
    """By the board's own form, as a page with no script sends it."""
    form = re.search(r'<form\s+id="guess-form"[^>]*action="([^"]+)"', browser.get(path).text)
    assert browser.submit(html.unescape(form[1]), {"guess": word, "turn": turn}).status == 303


def rows(state):
    racers = [Racer(*row) for row in state["players"]]
    return {racer.name: len(racer.marks.split()) for racer in racers}


class Stream:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path
        self.open()

    def open(self):
        self.link = self.browser.connect()
        headers = {"Cookie": self.browser.cookie_header(), "Accept-Encoding": "gzip"}
        self.link.request("GET", f"{self.path}events/", headers=headers)
        self.response = self.link.getresponse()
        assert (self.response.status, self.response.chunked) == (200, True)

    def close(self):
        self.link.close()

    def until(self, condition):
        """The first state to come that meets the condition."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            line = self.response.readline()
            assert line, "The stream ended"
            if line == retry(RENEW_MS):
                self.close()
                self.open()
            elif line.startswith(b"data: ") and condition(state := json.loads(line[6:])):
                return state
        raise AssertionError("The stream never brought that state")


def streaming(browser, path):
    return contextlib.closing(Stream(browser, path))
