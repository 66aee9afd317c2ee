"""How well the solver plays, and what a review costs in time and memory."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import date
from math import ceil
from statistics import median

from django.utils import timezone

from games import schedule
from games.models import Edition
from games.models.puzzles import CLASSIC, MAX_TRIES
from games.review.solvers import solver_for
from games.rules.calendar import DAY
from games.rules.modes import MODES
from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.database import connected
from tools.bench.report import Row
from tools.bench.site import Site

MEAN_GUESSES, MOST_GUESSES = 3.47, 6
WARM_MS, FIRST_SECONDS, ADDED_MB = 100, 1.5, 100

Plan = tuple[str, list[str]]
"""A puzzle's path, and words that win it."""


def measure(bench: Bench) -> Iterator[Row]:
    with bench.site() as site:
        with connected(site.database_url):
            yield from _strength(every=bench.size(1, quick=20))
            plans = _plans(days=bench.size(30, quick=3))
        yield from _reviews(site, plans, rounds=bench.size(3, quick=1))


def _strength(every: int) -> Iterator[Row]:
    classic = Edition.objects.get(slug=CLASSIC)
    solver = solver_for(classic.word_list, classic.min_length)
    answers = sorted(classic.pool().values_list("key", flat=True))[::every]
    games = Counter(len(solver.play(answer, MAX_TRIES)) for answer in answers)
    mean, most = sum(games.elements()) / len(answers), max(games)
    yield Row(
        f"The solver's mean guesses, over {len(answers):,} classic answers",
        f"{mean:.3f}",
        f"≤ {MEAN_GUESSES}",
        mean <= MEAN_GUESSES,
        "by guesses: " + " ".join(str(games[count]) for count in range(1, most + 1)),
    )
    yield Row("  Its longest game", str(most), f"≤ {MOST_GUESSES}", most <= MOST_GUESSES)


def _plans(days: int) -> list[Plan]:
    """Games of every edition that has a review, classic first, and of every English length."""
    english = Edition.objects.get(slug=CLASSIC).word_list
    for length in english.words.answers().by_length():
        slug, lengths = f"length-{length}", {"min_length": length, "max_length": length}
        Edition.objects.create(slug=slug, name=slug, word_list=english, **lengths)
    today, chance = timezone.localdate(), random.Random(0)
    Edition.objects.update(first_date=today - DAY * days)
    editions = sorted(Edition.objects.filter(is_active=True), key=lambda each: each.slug != CLASSIC)
    plans = (_plan(each, today - DAY * ago, chance) for each in editions for ago in range(days))
    return [plan for plan in plans if plan]


def _plan(edition: Edition, day: date, chance: random.Random) -> Plan | None:
    """Misses at random leave larger fields than a player's would, and so cost more to review."""
    puzzle = schedule.deal(edition, day)
    if (answer := MODES[puzzle.mode].fixed_answer(puzzle.deal)) is None:
        return None
    pool = edition.pool().filter(length=puzzle.length, key__startswith=puzzle.deal.given)
    misses = sorted(pool.exclude(key=answer.key).values_list("text", flat=True))
    count = min(len(misses), puzzle.tries - 1)
    return puzzle.get_absolute_url(), [*chance.sample(misses, count), answer.text]


def _reviews(site: Site, plans: list[Plan], rounds: int) -> Iterator[Row]:
    players = [(Browser(site.port, words), path) for path, words in plans]
    for browser, path in players:
        browser.visit(path)

    def review(browser: Browser, path: str) -> float:
        seconds = browser.get(f"{path}analysis/").seconds
        browser.close()
        return seconds

    players[0][0].get("/")  # a worker is found by its connection
    (worker,) = site.workers()
    players[0][0].close()
    before, resident, times = worker.memory_info().rss, [], []
    for player in players * (1 + rounds):
        times.append(review(*player))
        resident.append(worker.memory_info().rss)

    cold, warm = times[: len(players)], sorted(1000 * each for each in times[len(players) :])
    p99, added = warm[ceil(0.99 * len(warm)) - 1], (max(resident) - before) / 1e6
    editions = len({path.split("/")[2] for path, _ in plans})
    yield Row(
        f"A whole review, warm: p99 of {len(warm):,}",
        f"{p99:.1f} ms",
        f"≤ {WARM_MS}",
        p99 <= WARM_MS,
        f"median {median(warm):.1f}",
    )
    for work, seconds in [
        ("The first review after a start", cold[0]),
        ("  The slowest first review of another list or length", max(cold[1:])),
    ]:
        yield Row(work, f"{seconds:.2f} s", f"≤ {FIRST_SECONDS}", seconds <= FIRST_SECONDS)
    yield Row(
        f"Memory added to a worker, reviewing {editions} editions",
        f"{added:.1f} MB",
        f"≤ {ADDED_MB}",
        added <= ADDED_MB,
    )
