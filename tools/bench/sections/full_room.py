"""One room of 100: whether its last second is fair, and what it sends and costs."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.rooms import clock, feeds, matches
from games.rooms.models import Room
from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.database import connected
from tools.bench.day import Day
from tools.bench.load import together
from tools.bench.processes import BenchError
from tools.bench.racers import ROUND_SECONDS, TURNS, Racer, open_boards, start_room
from tools.bench.report import Row
from tools.bench.rounds import MIDDLE, Costs, Ratio, game_in_steps, interleave
from tools.bench.site import Site

SMALL = 10
MOST_BYTES, MOST_GUESSES = 1000, 3
PATIENCE_SECONDS = 30
ROUND_AND_BREAK = ROUND_SECONDS + clock.BREAK.total_seconds()
CHANGES = {
    "a round's end": (ROUND_SECONDS + 2, 'id="answer"'),
    "a round's start": (ROUND_AND_BREAK, 'id="guess-form"'),
    "the podium": (3 * ROUND_AND_BREAK, 'id="share-text"'),
}
"""How many seconds into a match of three rounds each comes, and what it puts on the page."""


def measure(bench: Bench) -> Iterator[Row]:
    size = bench.size(100, quick=12)
    with bench.site(workers=2) as site, connected(site.database_url):
        day = Day.pinned(site)
        yield _bytes_for_a_guess(site, day, size, turns=bench.size(TURNS, quick=1))
        yield _last_second(site, day, size)
    with bench.site() as site, connected(site.database_url):
        yield from _changes_of_phase(site, size, rounds=bench.size(8, quick=2))


def _bytes_for_a_guess(site: Site, day: Day, size: int, *, turns: int) -> Row:
    """A whole round, in a random order. The guesses are spaced, so that no event carries two."""
    racers = _begun(site, day, size)
    order, screen = racers * turns, racers[0].screen
    day.chance.shuffle(order)
    with _watching(racers):
        before = screen.bytes_read
        for racer in order:
            racer.guess()
            time.sleep(feeds.POLL_SECONDS * 1.25)
    mean = (screen.bytes_read - before) / len(order)
    work = f"Bytes to each phone for one guess, in a room of {size}"
    detail = f"the mean of {len(order)} guesses"
    return Row(work, f"{mean:,.0f} B", f"≤ {MOST_BYTES:,}", mean <= MOST_BYTES, detail)


def _last_second(site: Site, day: Day, size: int) -> Row:
    racers = _begun(site, day, size)
    room, browsers = racers[0].seat.room, [racer.browser for racer in racers]

    def answer(browser: Browser) -> None:
        browser.words = browser.words[-1:]
        time.sleep(max(send_at - time.time(), 0))
        with contextlib.suppress(BenchError):  # it was refused, and earns no points
            browser.win()

    with _watching(racers):
        _move_to(room, ROUND_SECONDS - 3)
        send_at = room.rounds.get().ends_at.timestamp() - 1
        together(answer, browsers, at_once=size)
    counted = sum(bool(seat.points) for seat in room.seats.all())
    detail = f"the last reply came {time.time() - send_at:.1f} s after they were sent"
    work = "Right guesses in a round's last second that count"
    return Row(work, f"{counted} of {size}", f"= {size}", counted == size, detail)


def _changes_of_phase(site: Site, size: int, *, rounds: int) -> Iterator[Row]:
    day = Day.pinned(site)
    large, small = _played(site, day, size), _played(site, day, SMALL)

    def daily() -> Costs:
        return game_in_steps(site, [Browser(site.port, day.words()) for _ in range(SMALL)])

    sides = [partial(_costs_of_changes, site, racers) for racers in (large, small)]
    in_large, in_small, guesses = interleave(rounds, *sides, daily)
    for change, costs in in_large.items():
        work = f"CPU for each of {size} players at {change}"
        yield Ratio(costs, guesses[MIDDLE]).row(work, target=MOST_GUESSES, unit="guesses")
        yield Ratio(costs, in_small[change]).row(f"  Against a room of {SMALL}", target=1)


def _costs_of_changes(site: Site, racers: Sequence[Racer]) -> Costs:
    """Each player's stream tells of the change, and their page then fetches its new stage."""
    room = racers[0].seat.room

    def change(name: str) -> None:
        seconds, marker = CHANGES[name]
        showing = [racer.screen.key for racer in racers]
        _move_to(room, seconds)
        for racer, key in zip(racers, showing, strict=True):
            _wait_until(partial(lambda screen, key: screen.key != key, racer.screen, key))
            if marker not in racer.browser.ask(f"{room.get_absolute_url()}?showing={key}").text:
                raise BenchError(f"A player was not shown {name}.")

    for racer in racers:
        racer.browser.close()  # or the server might, while it is idle
    with _watching(racers):
        return {name: site.cost(change, [name]) / len(racers) for name in CHANGES}


def _begun(site: Site, day: Day, size: int) -> list[Racer]:
    racers = start_room(site, day, size)
    _move_to(racers[0].seat.room, 0)
    open_boards(racers)
    return racers


def _played(site: Site, day: Day, size: int) -> list[Racer]:
    """A match in which everyone has won the first and last rounds, and not begun the second."""
    racers = start_room(site, day, size, rounds=3)
    room = racers[0].seat.room
    for number in (1, 3):
        _move_to(room, (number - 1) * ROUND_AND_BREAK)
        round_ = room.rounds.get(number=number)
        answer = round_.puzzle.deal.answers[0].key
        for racer in racers:
            misses = [word for word in racer.browser.words[:-1] if word != answer]
            for word in [*misses, answer]:
                matches.guess(racer.seat, round_, word)
    return racers


@transaction.atomic
def _move_to(room: Room, seconds: float) -> None:
    """Time the match as if it had started so long ago."""
    Room.objects.filter(pk=room.pk).mark_changed()
    rounds = list(room.rounds.all())
    clock.time_rounds(room, rounds, timezone.now() - timedelta(seconds=seconds))
    room.rounds.bulk_update(rounds, ["starts_at", "ends_at"])


@contextlib.contextmanager
def _watching(racers: Sequence[Racer]) -> Iterator[None]:
    """Keep every player's stream open, on a thread of its own."""
    is_done = threading.Event()

    async def watch() -> None:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(racer.screen.watch()) for racer in racers]
            await asyncio.to_thread(is_done.wait)
            for task in tasks:
                task.cancel()

    for racer in racers:
        racer.screen.key = ""
    thread = threading.Thread(target=asyncio.run, args=[watch()], daemon=True)
    thread.start()
    try:
        _wait_until(lambda: all(racer.screen.key for racer in racers))
        yield
    finally:
        is_done.set()
        thread.join()


def _wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise BenchError("A player's stream did not bring the room's stage.")
        time.sleep(0.01)
