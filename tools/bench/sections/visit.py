"""What a newcomer's whole visit costs: every request that Chromium makes, down to the icons.

Chromium plays once, and its requests are then repeated without it, which leaves the cores to the
server. With `--against`, another release is measured in the same rounds.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl

from django.conf import settings
from playwright.sync_api import Request, expect

from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.chromium import PHONE, chromium
from tools.bench.day import ANSWER, Day
from tools.bench.report import Row
from tools.bench.rounds import Costs, Ratio, interleave
from tools.bench.site import Site

PLAYERS = 10
FLOOR, VISIT = "floor", "visit"


class Step(NamedTuple):
    """One request, after the page itself."""

    path: str
    fields: dict[str, str] | None = None
    is_htmx: bool = False


def measure(bench: Bench) -> Iterator[Row]:
    with contextlib.ExitStack() as stack:
        sites = [stack.enter_context(bench.site())]
        day = Day.pinned(sites[0])
        if other := bench.other_release():
            sites.append(stack.enter_context(other.site()))
            other.command(sites[1].database_url, "set_puzzle", "classic", day.date, ANSWER)
        visits = [_record(site, day) for site in sites]
        sides = [_side(site, day, steps) for site, steps in zip(sites, visits, strict=True)]
        own, *others = interleave(bench.size(24, quick=4), *sides, lambda: _floor(sites[0], day))

    floor = others.pop()[FLOOR]
    yield Ratio(own[VISIT], floor).row("A newcomer's whole visit", unit="× floor")
    yield Row("  Its requests", f"{len(visits[0]) + 1}")
    for costs in others:
        yield Ratio(own[VISIT], costs[VISIT]).row("Against the other release's", target=0.6)
        yield Row("  Its requests", f"{len(visits[1]) + 1}")


def _record(site: Site, day: Day) -> list[Step]:
    """Open the game with an empty cache, close the help, win in four, and wait for the result."""
    origin = f"http://127.0.0.1:{site.port}"
    requests: list[Request] = []
    with chromium() as browser:
        context = browser.new_context(viewport=PHONE, timezone_id=settings.TIME_ZONE)
        context.on("request", lambda request: requests.append(request))
        page = context.new_page()
        page.goto(origin, wait_until="networkidle")
        page.click("#help-form button")
        for turn, word in enumerate(day.words(), start=1):
            page.keyboard.type(f"{word}\n")
            expect(page.locator("#turn")).to_have_value(str(turn), timeout=30_000)
        page.wait_for_selector("#ending[open]")
        page.wait_for_timeout(2000)
        # Chromium asks for these outside the page.
        links = page.locator("[rel=icon], [rel=manifest]").all()
        steps = [Step(link.get_attribute("href") or "") for link in links]
        for request in requests[1:]:
            path, is_htmx = request.url.removeprefix(origin), "hx-request" in request.headers
            step = Step(path, dict(parse_qsl(request.post_data or "")) or None, is_htmx)
            if step not in steps:  # a file that is used again comes from the browser's cache
                steps.append(step)
    return steps if Step("/offline.js") in steps else [*steps, Step("/offline.js")]


def _side(site: Site, day: Day, steps: list[Step]) -> Callable[[], Costs]:
    def visit(browser: Browser) -> None:
        browser.open()
        for step in steps:
            if step.fields is None:
                (browser.ask if step.is_htmx else browser.download)(step.path)
            elif "guess" not in step.fields:
                browser.tell(step.path, step.fields)
            elif step.fields["guess"] == ANSWER:
                browser.win()
            else:
                browser.guess()
        browser.close()

    return lambda: {
        VISIT: site.cost(visit, [Browser(site.port, day.words()) for _ in range(PLAYERS)])
    }


def _floor(site: Site, day: Day) -> Costs:
    browser = Browser(site.port, day.words())
    browser.open()
    cost = site.cost(Browser.floor, [browser] * PLAYERS * 2)
    browser.close()
    return {FLOOR: cost}
