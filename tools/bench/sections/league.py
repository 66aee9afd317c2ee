"""The page of a full league with a year of games."""

import statistics
import time
import urllib.request
from collections.abc import Iterator
from datetime import UTC, datetime

from accounts.models import Player
from games.leagues import day, standings, winners
from games.leagues.models import League, Member
from games.models import Edition
from games.models.puzzles import CLASSIC
from games.rules.calendar import DAY
from tools.bench import seed
from tools.bench.bench import Bench
from tools.bench.database import connected
from tools.bench.day import Day
from tools.bench.processes import BenchError
from tools.bench.report import Row

TARGET_MS = 150
FIRST_VIEW_TARGET_MS = 2000


def measure(bench: Bench) -> Iterator[Row]:
    size, days = bench.size(500, quick=50), bench.size(365, quick=30)
    with bench.site() as site:
        today = Day.pinned(site).date
        past = [today - DAY * ago for ago in range(days)]
        [sessions] = seed.populate(site, [past], copies=size)
        with connected(site.database_url):
            began = datetime.combine(past[-1] - DAY, datetime.min.time(), UTC)
            edition = Edition.objects.get(slug=CLASSIC)
            league = League.objects.create(name="Bench", edition=edition, created_at=began)
            Member.objects.bulk_create(
                Member(league=league, player=player, nickname=f"No. {player.pk}", joined_at=began)
                for player in Player.objects.filter(stats__played__gte=days)
            )
        url = f"http://127.0.0.1:{site.port}/leagues/{league.code}/"
        first = _milliseconds(url, sessions[0], size)
        with connected(site.database_url):
            standings.settle_all()
            winners.record_all()
        later = [_milliseconds(url, session, size) for session in sessions[1:101]]
    work = f"A league's page: {size} members, {days} days"
    note = f"p95 of {len(later)}, median {statistics.median(later):.0f} ms"
    p95 = statistics.quantiles(later, n=20)[-1]
    yield Row(work, f"{p95:.0f} ms", f"< {TARGET_MS}", p95 < TARGET_MS, note)
    yield Row(
        "  Its first view, if the jobs have never run",
        f"{first:.0f} ms",
        f"< {FIRST_VIEW_TARGET_MS}",
        first < FIRST_VIEW_TARGET_MS,
    )


def _milliseconds(url: str, session: str, members: int) -> float:
    request = urllib.request.Request(url, headers={"Cookie": f"sessionid={session}"})
    started = time.perf_counter()
    with urllib.request.urlopen(request, timeout=60) as response:
        page = response.read()
    elapsed = time.perf_counter() - started
    has_everyone = page.count(b'<th scope="row"><bdi>No. ') >= members
    if not has_everyone or page.count(b'<div aria-hidden="true"') < day.GAMES_A_PAGE:
        raise BenchError("The league's page does not show every member, and a page of games.")
    return elapsed * 1000
