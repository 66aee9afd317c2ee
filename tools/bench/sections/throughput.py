"""Whole games a second, from new guests who never pause. The client shares the server's cores."""

import time
from collections.abc import Iterator

from games.models import Game
from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.database import connected
from tools.bench.day import Day
from tools.bench.load import percentiles, together
from tools.bench.processes import BenchError
from tools.bench.report import Row

AT_ONCE = 8
WARM_UP = 40


def measure(bench: Bench) -> Iterator[Row]:
    games = bench.size(500, quick=60)
    for name, sqlite in {"PostgreSQL": False, "SQLite": True}.items():
        with bench.site(workers=None, sqlite=sqlite) as site:
            day = Day.pinned(site)
            browsers = [Browser(site.port, day.words()) for _ in range(WARM_UP + games)]
            together(Browser.visit, browsers[:WARM_UP], at_once=AT_ONCE)
            began = time.perf_counter()
            visits = together(Browser.visit, browsers[WARM_UP:], at_once=AT_ONCE)
            seconds = time.perf_counter() - began
            with connected(site.database_url):
                if (stored := Game.objects.finished().count()) != len(browsers):
                    raise BenchError(f"{len(browsers)} games were won, but {stored} were stored.")
        pages = percentiles([visit[0].seconds for visit in visits])
        guesses = percentiles([reply.seconds for visit in visits for reply in visit[1:]])
        yield Row(
            f"{games} whole games on {name} and Redis, {AT_ONCE} at once",
            f"{games / seconds:.0f} games/s",
            detail=f"a guess: {guesses}; the page: {pages}",
        )
