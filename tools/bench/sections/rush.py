"""Midnight: new guests all arrive at once on a day that has not been dealt, and guess."""

import threading
import time
from collections.abc import Iterator

from django.utils import timezone

from games.models import Game, Puzzle
from tools.bench.bench import Bench
from tools.bench.browser import TIMEOUT_SECONDS, Browser, Reply
from tools.bench.database import connected
from tools.bench.day import Day
from tools.bench.load import percentiles, together
from tools.bench.processes import BenchError
from tools.bench.report import Row
from tools.bench.site import Site

WARM_UP = 40


def measure(bench: Bench) -> Iterator[Row]:
    guests = bench.size(200, quick=30)
    for name, sqlite in {"PostgreSQL": False, "SQLite": True}.items():
        with bench.site(workers=None, sqlite=sqlite) as site:
            seconds, replies = _rush(site, guests)
        pages = percentiles([page.seconds for page, _ in replies])
        guesses = percentiles([guess.seconds for _, guess in replies])
        yield Row(
            f"{guests} new guests' page and first guess, on {name}",
            f"{seconds:.2f} s in all",
            detail=f"the page: {pages}; the guess: {guesses}; every game stored",
        )


def _rush(site: Site, guests: int) -> tuple[float, list[tuple[Reply, Reply]]]:
    yesterday, began = Day.pinned(site, days_ago=1), []
    midnight = threading.Barrier(guests, lambda: began.append(time.perf_counter()), TIMEOUT_SECONDS)

    def arrive(browser: Browser) -> tuple[Reply, Reply]:
        midnight.wait()
        replies = browser.open(), browser.guess()
        browser.close()
        return replies

    # At midnight the workers are warm from the day before.
    browsers = [Browser(site.port, yesterday.words()) for _ in range(WARM_UP + guests)]
    together(lambda browser: browser.visit(yesterday.path), browsers[:WARM_UP], at_once=8)
    with connected(site.database_url):
        todays = Puzzle.objects.filter(date=timezone.localdate())
        if todays.exists():
            raise BenchError("The day was dealt before the rush.")
        replies = together(arrive, browsers[WARM_UP:], at_once=guests)
        seconds = time.perf_counter() - began[0]
        puzzles, games = todays.count(), Game.objects.filter(puzzle__in=todays).count()
    if (puzzles, games) != (1, guests):
        raise BenchError(f"{guests} guests left {games} games on {puzzles} puzzles.")
    return seconds, replies
