"""What each kind of request costs, against the floor."""

import statistics
from collections.abc import Iterator, Sequence

from games.models import Game
from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.database import connected
from tools.bench.day import Day
from tools.bench.report import Row
from tools.bench.rounds import FINISH, FIRST, MIDDLE, PAGE, Costs, Ratio, interleave
from tools.bench.site import Site

PLAYERS = 10
MOST_BYTES = 1000
FLOOR, UNIT = "floor", "× floor"


def measure(bench: Bench) -> Iterator[Row]:
    rounds = bench.size(24, quick=6)
    sizes: list[int] = []
    with bench.site() as site, connected(site.database_url):
        day, accounts = Day.pinned(site), [Browser(site.port) for _ in range(PLAYERS)]
        for number, browser in enumerate(accounts):
            browser.sign_up(f"player{number}")
        guests, members = interleave(
            rounds, lambda: _guests(site, day, sizes), lambda: _members(site, day, accounts)
        )

    floor = guests[FLOOR]
    detail = f"{rounds} rounds of {PLAYERS} players"
    yield Row("The floor", f"{statistics.median(floor) * 1000:.2f} ms", detail=detail)
    yield Ratio(guests[MIDDLE], floor).row("A guest's mid-game guess", target=1.7, unit=UNIT)
    yield Row(
        "  Its largest reply, uncompressed",
        f"{max(sizes):,} B",
        f"≤ {MOST_BYTES:,}",
        max(sizes) <= MOST_BYTES,
        f"median {statistics.median(sizes):,.0f} B",
    )
    yield Ratio(members[MIDDLE], members[FLOOR]).row("A signed-in player's", target=2, unit=UNIT)
    for step in (PAGE, FIRST, FINISH):
        yield Ratio(guests[step], floor).row(step, unit=UNIT)


def _guests(site: Site, day: Day, sizes: list[int]) -> Costs:
    def guess(browser: Browser) -> None:
        sizes.append(len(browser.guess().text.encode()))

    browsers = [Browser(site.port, day.words()) for _ in range(PLAYERS)]
    costs = {
        PAGE: site.cost(Browser.open, browsers),
        FIRST: site.cost(Browser.guess, browsers),
        FLOOR: site.cost(Browser.floor, browsers * 2),
        MIDDLE: site.cost(guess, browsers * 2),
        FINISH: site.cost(Browser.win, browsers),
    }
    for browser in browsers:
        browser.close()
    return costs


def _members(site: Site, day: Day, accounts: Sequence[Browser]) -> Costs:
    """The same accounts begin again in every round, since a sign-up hashes a password."""
    Game.objects.filter(player__user__isnull=False).delete()
    for browser in accounts:
        browser.words = day.words()
        browser.open()
        browser.guess()
    twice = [*accounts, *accounts]
    return {FLOOR: site.cost(Browser.floor, twice), MIDDLE: site.cost(Browser.guess, twice)}
