"""Full rooms in mid-round: how soon a guess is on the others' screens, and what that costs."""

import asyncio
import os
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from games.rooms import clock
from soldle.server import capacity
from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.cpu import cpu_seconds
from tools.bench.database import connected
from tools.bench.day import Day
from tools.bench.load import percentiles
from tools.bench.processes import BenchError
from tools.bench.racers import TURNS, Racer, open_boards, start_room
from tools.bench.report import Row
from tools.bench.site import Site

DAILY_PAUSE_SECONDS = 0.05
LAST_EVENTS_SECONDS = 3
GUESSES_AT_ONCE = 32
MOST_MS, DAILY_MS, MOST_KB = 500, 50, 100


@dataclass
class Race:
    daily_seconds: list[float]
    added_bytes: int
    cpu_seconds: float
    seconds: float
    guess_seconds: list[float]


def measure(bench: Bench) -> Iterator[Row]:
    size = bench.size(40, quick=10)
    room_count = max(bench.size(bench.players, quick=30) // size, 1)
    every = bench.size(15, quick=2)
    capacity.make_room_for_connections()  # this process holds the other end of each
    with bench.site(workers=2) as site:
        day = Day.pinned(site)
        with connected(site.database_url):
            rooms = [start_room(site, day, size) for _ in range(room_count)]
        racers = [racer for room in rooms for racer in room]
        time.sleep(clock.COUNTDOWN.total_seconds())
        open_boards(racers)
        _play_daily(site, day, seconds=1)  # to warm up
        quiet = _play_daily(site, day, seconds=bench.size(10, quick=1))
        try:
            race = asyncio.run(_race(site, day, racers, every))
        except* BenchError as errors:
            raise errors.exceptions[0] from None

    delays = [delay for room in rooms for delay in _delays(room)]
    renewed = sum(racer.screen.connections - 1 for racer in racers)
    yield Row(
        f"{len(racers):,} players in {room_count} rooms: a guess to others' screens",
        f"p99 {_p99(delays):.0f} ms",
        f"≤ {MOST_MS}",
        _p99(delays) <= MOST_MS,
        f"{percentiles(delays)}; a guess every {every} s each; {renewed} streams renewed",
    )
    yield Row(
        "  To the guesser's own reply",
        f"p99 {_p99(race.guess_seconds):.0f} ms",
        detail=percentiles(race.guess_seconds),
    )
    allowed = max(2 * _p99(quiet), DAILY_MS)
    yield Row(
        "A daily guess meanwhile",
        f"p99 {_p99(race.daily_seconds):.0f} ms",
        f"≤ {allowed:.0f}",
        _p99(race.daily_seconds) <= allowed,
        f"{percentiles(race.daily_seconds)}; quiet: {percentiles(quiet)}",
    )
    kilobytes = race.added_bytes / len(racers) / 1000
    yield Row(
        "Memory for each open stream",
        f"{kilobytes:.0f} kB",
        f"≤ {MOST_KB}",
        kilobytes <= MOST_KB,
        "all that the workers grew by, with the connections for guesses",
    )
    detail = f"{race.cpu_seconds / race.seconds:.2f} cores; load {os.getloadavg()[0]:.1f}"
    yield Row("CPU of the whole run", f"{race.cpu_seconds:.1f} s", detail=detail)


def _delays(room: Sequence[Racer]) -> list[float]:
    """From each guess that changed the leaders to each other player's screen."""
    guessed_at = {
        (racer.seat.pk, turn): moment
        for racer in room
        for turn, moment in enumerate(racer.guessed_at, 1)
    }
    delays = []
    for watcher in room:
        seen = watcher.screen.sightings()
        if not any(rows == TURNS for _seat_id, rows in seen):
            raise BenchError("No winning guess reached a player's screen.")
        delays += [
            moment - guessed_at[seat_id, rows]
            for (seat_id, rows), moment in seen.items()
            if rows and seat_id != watcher.seat.pk
        ]
    return delays


async def _race(site: Site, day: Day, racers: Sequence[Racer], every: int) -> Race:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(GUESSES_AT_ONCE))
    workers, pids = site.workers(), [site.server_pid, *site.store_pids]
    resident = sum(worker.memory_info().rss for worker in workers)
    chance = random.Random(0)
    async with asyncio.TaskGroup() as group:
        watching = []
        for racer in racers:
            watching.append(group.create_task(racer.screen.watch()))
            await racer.screen.is_connected.wait()
        used, began = cpu_seconds(pids), time.perf_counter()
        playing = [
            group.create_task(_play(racer, began + chance.uniform(0, every), every))
            for racer in racers
        ]
        daily = await asyncio.to_thread(_play_daily, site, day, seconds=TURNS * every)
        waits = [wait for task in playing for wait in await task]
        used, seconds = cpu_seconds(pids) - used, time.perf_counter() - began
        await asyncio.sleep(LAST_EVENTS_SECONDS)
        added = sum(worker.memory_info().rss for worker in workers) - resident
        for task in watching:
            task.cancel()
    return Race(daily, added, used, seconds, waits)


async def _play(racer: Racer, first_at: float, every: int) -> list[float]:
    """Gives each guess's wait, from when it was due, so that falling behind hides no delay."""
    waits = []
    for turn in range(TURNS):
        due = first_at + turn * every
        await asyncio.sleep(due - time.perf_counter())
        racer.guessed_at.append(due)
        await asyncio.to_thread(racer.guess)
        waits.append(time.perf_counter() - due)
    racer.browser.close()
    return waits


def _play_daily(site: Site, day: Day, *, seconds: float) -> list[float]:
    """One new guest after another, each for five guesses. Gives each guess's time."""
    taken: list[float] = []
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        browser = Browser(site.port, day.words(tries=6))
        browser.open()
        for _ in range(5):
            time.sleep(DAILY_PAUSE_SECONDS)
            taken.append(browser.guess().seconds)
        browser.close()
    return taken


def _p99(seconds: Sequence[float]) -> float:
    """In milliseconds."""
    return statistics.quantiles(seconds, n=100, method="inclusive")[98] * 1000
