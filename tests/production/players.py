"""Players who keep guessing through a fault, and remember what the site acknowledged."""

import contextlib
import http.client
import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from games.rules import calendar
from tests.processes import wait_for
from tests.production.browser import Browser

ANSWER = "cynic"
MISSES = ["crane", "slate", "about", "house", "plant", "money"]
_now = datetime.now(UTC)
DAYS = [str(calendar.latest_open(_now) - calendar.DAY * back) for back in (1, 0)]  # both open

SEATS = 4
LONGEST_SECONDS = 120
PAUSE_SECONDS = 0.02


class Players:
    """In each seat, one guest after another plays both days: wins of every length, and losses."""

    def __init__(self, ports):
        self.ports = ports
        self.acknowledged = {}
        self.failures = []
        """The status of each request that had to be sent again. None if there was no reply."""
        self.counts = [0] * SEATS
        self.seats = []
        self.leaving = threading.Event()
        self.deadline = time.monotonic() + LONGEST_SECONDS

    def go_on(self, guesses=15):
        """Wait until every seat has had this many more guesses acknowledged."""
        goals = [count + guesses for count in self.counts]

        def reached():
            for seat in self.seats:
                if seat.done():
                    seat.result()
            return all(count >= goal for count, goal in zip(self.counts, goals, strict=True))

        wait_for(reached)

    def sit(self, seat):
        ports = itertools.cycle(self.ports)
        for number in itertools.count(seat):
            browser = Browser(self.ports[0])
            games = self.acknowledged[browser] = {}
            for index, day in enumerate(DAYS):
                words = [*MISSES[: (number + index) % 7], ANSWER][:6]
                for turn, word in enumerate(words):
                    if self.leaving.is_set():
                        return
                    marks = self.send(browser, ports, word, date=day, turn=turn)
                    games.setdefault(day, []).append(word)
                    self.counts[seat] += 1
                    if self.counts[seat] % 5 == 0:  # as if the reply had been lost
                        assert self.send(browser, ports, word, date=day, turn=turn) == marks

    def send(self, browser, ports, word, **fields):
        while time.monotonic() < self.deadline:
            time.sleep(PAUSE_SECONDS)
            browser.port = next(ports)
            try:
                response = browser.guess(word, **fields)
            except (OSError, http.client.HTTPException):
                self.failures.append(None)
                continue
            if response.status == 200:
                return response.text
            assert response.status == 503, (response.status, response.text)
            self.failures.append(response.status)
        raise TimeoutError("The players gave up")

    def check_nothing_was_lost(self, site):
        for browser, games in self.acknowledged.items():
            assert browser.games() == games
        audit = "from tests.production.audit import check_stats; check_stats()"
        site.run("shell", "-v0", "-c", audit)


@contextlib.contextmanager
def playing(*ports):
    """Play is under way when the block starts, and goes on for a while after it."""
    players = Players(ports)
    with ThreadPoolExecutor(SEATS) as pool:
        players.seats = [pool.submit(players.sit, seat) for seat in range(SEATS)]
        try:
            players.go_on()
            yield players
            players.go_on()
        except BaseException:
            players.deadline = 0
            raise
        finally:
            players.leaving.set()
    for seat in players.seats:
        seat.result()
