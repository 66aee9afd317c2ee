"""Full rooms in mid-round: how soon a guess is on the others' screens, and what that costs."""

import asyncio
import os
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import permutations

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.urls import reverse

from accounts.models import Player
from accounts.players import PLAYER_KEY, RENEWED_KEY
from games.models import Edition
from games.models.puzzles import CLASSIC
from games.rooms import clock, matches, seating
from games.rooms.models import Seat
from soldle.server import capacity
from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.cpu import cpu_seconds
from tools.bench.database import connected
from tools.bench.day import Day
from tools.bench.load import percentiles, together
from tools.bench.processes import BenchError
from tools.bench.report import Row
from tools.bench.screens import Screen
from tools.bench.site import Site

TURNS = 4
ROUND_SECONDS = 600
DAILY_PAUSE_SECONDS = 0.05
LAST_EVENTS_SECONDS = 3
GUESSES_AT_ONCE = 32
IDLE_SECONDS = 20
"""A run that falls behind takes a new connection, before the server closes the idle one."""
MOST_MS, DAILY_MS, MOST_KB = 500, 50, 100


@dataclass
class Racer:
    seat: Seat
    browser: Browser
    screen: Screen
    guessed_at: list[float] = field(default_factory=list)
    idle_since: float = 0

    def guess(self) -> None:
        if time.perf_counter() - self.idle_since > IDLE_SECONDS:
            self.browser.close()
        self.browser.guess()
        self.idle_since = time.perf_counter()


@dataclass
class Race:
    daily_seconds: list[float]
    added_bytes: int
    cores: float


def measure(bench: Bench) -> Iterator[Row]:
    room_count, size = bench.size(25, quick=3), bench.size(40, quick=10)
    every = bench.size(15, quick=2)
    capacity.make_room_for_connections()  # this process holds the other end of each
    with bench.site(workers=2) as site:
        day = Day.pinned(site)
        with connected(site.database_url):
            rooms = [_start_room(site, day, size) for _ in range(room_count)]
        racers = [racer for room in rooms for racer in room]
        time.sleep(clock.COUNTDOWN.total_seconds())
        _open_boards(racers)
        _play_daily(site, day, seconds=1)  # to warm up
        quiet = _play_daily(site, day, seconds=bench.size(10, quick=1))
        try:
            race = asyncio.run(_race(site, day, racers, every))
        except* BenchError as errors:
            raise errors.exceptions[0] from None

    delays = [
        watcher.screen.saw(guesser.seat.pk, turn) - moment
        for room in rooms
        for guesser, watcher in permutations(room, 2)
        for turn, moment in enumerate(guesser.guessed_at, 1)
    ]
    renewed = sum(racer.screen.connections - 1 for racer in racers)
    yield Row(
        f"{len(racers):,} players in {room_count} rooms: a guess to others' screens",
        f"p99 {_p99(delays):.0f} ms",
        f"≤ {MOST_MS}",
        _p99(delays) <= MOST_MS,
        f"{percentiles(delays)}; a guess every {every} s each; {renewed} streams renewed",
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
    yield Row("CPU meanwhile", f"{race.cores:.2f} cores", detail=f"load {os.getloadavg()[0]:.1f}")


@transaction.atomic
def _start_room(site: Site, day: Day, size: int) -> list[Racer]:
    first, *others = Player.objects.bulk_create(Player() for _ in range(size))
    edition = Edition.objects.get(slug=CLASSIC)
    host = seating.open_room(first, "Host", edition, rounds=1, seconds=ROUND_SECONDS)
    room = host.room
    joined = (Seat(room=room, player=player, nickname=f"Player {player.pk}") for player in others)
    seats = [host, *Seat.objects.bulk_create(joined)]
    matches.start(host)
    answer = room.rounds.get().puzzle.deal.answers[0].key
    misses = [word for word in day.misses if word != answer]
    events = reverse("room_events", args=[room.code])

    racers = []
    for seat in seats:
        session = _session(seat.player_id)
        browser = Browser(site.port, [*day.chance.sample(misses, TURNS - 1), answer], session)
        racers.append(Racer(seat, browser, Screen(site.port, events, session)))
    return racers


def _session(player_id: int) -> str:
    store = SessionStore()
    store.update({PLAYER_KEY: player_id, RENEWED_KEY: int(time.time())})
    store.create()
    return str(store.session_key)


def _open_boards(racers: Sequence[Racer]) -> None:
    pages = {racer.browser: racer.seat.room.get_absolute_url() for racer in racers}

    def open_board(browser: Browser) -> None:
        browser.open(pages[browser])
        browser.close()  # or the server would, before its first guess

    together(open_board, pages, at_once=4)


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
        await asyncio.wait(playing)
        cores = (cpu_seconds(pids) - used) / (time.perf_counter() - began)
        await asyncio.sleep(LAST_EVENTS_SECONDS)
        added = sum(worker.memory_info().rss for worker in workers) - resident
        for task in watching:
            task.cancel()
    return Race(daily, added, cores)


async def _play(racer: Racer, first_at: float, every: int) -> None:
    """A guess is timed from when it was due, so that falling behind hides no delay."""
    for turn in range(TURNS):
        due = first_at + turn * every
        await asyncio.sleep(due - time.perf_counter())
        racer.guessed_at.append(due)
        await asyncio.to_thread(racer.guess)
    racer.browser.close()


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
