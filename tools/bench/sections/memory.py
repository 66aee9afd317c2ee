"""Whether one worker's memory stays small and flat while new guests play."""

from collections.abc import Iterator
from math import ceil

from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.day import Day
from tools.bench.load import together
from tools.bench.report import Row

TRIES = 6
SAMPLES = 10
MOST_MB = 150
FLAT_MB = 2
"""Growth after the first fifth, in which caches fill. At full size it is 50 bytes a guess."""


def measure(bench: Bench) -> Iterator[Row]:
    games = ceil(bench.size(50_000, quick=1200) / TRIES / SAMPLES)
    with bench.site() as site:
        day, resident = Day.pinned(site), []
        Browser(site.port, day.words()).visit()
        (worker,) = site.workers()  # were it replaced, reading its memory would fail
        for _ in range(SAMPLES):
            browsers = (Browser(site.port, day.words(TRIES)) for _ in range(games))
            together(Browser.visit, browsers, at_once=3)
            resident.append(worker.memory_info().rss / 1e6)

    guesses, most = games * TRIES * SAMPLES, max(resident)
    growth = resident[-1] - resident[SAMPLES // 5 - 1]
    yield Row(
        f"A worker's resident memory, over {guesses:,} guesses",
        f"{most:.1f} MB",
        f"≤ {MOST_MB}",
        most <= MOST_MB,
        "by tenths: " + " ".join(f"{each:.1f}" for each in resident),
    )
    yield Row(
        f"  Its growth after the first {guesses // 5:,}",
        f"{growth:+.1f} MB",
        f"≤ {FLAT_MB}",
        growth <= FLAT_MB,
    )
