"""How long the helper takes to answer a keystroke, in Chromium."""

import random
from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Page

from games.rules.clues import write
from games.rules.marks import mark
from tools.bench.bench import Bench
from tools.bench.chromium import PHONE, chromium
from tools.bench.report import Row

MOST_MS = 10
POOLS = {"classic": "edition=classic", "long": "edition=long&length=6"}
STOPWATCH = """() => {
  let began;
  window.times = [];
  addEventListener("input", () => (began = performance.now()), true);
  addEventListener("input", () => {
    document.body.offsetHeight;  // forces the layout
    times.push(performance.now() - began);
  });
}"""


def measure(bench: Bench) -> Iterator[Row]:
    with bench.site(sqlite=True) as site, chromium() as browser:
        for name, query in POOLS.items():
            page = browser.new_page(viewport=PHONE)
            page.goto(f"http://127.0.0.1:{site.port}/helper/?{query}")
            page.wait_for_selector("#helper[data-ready]")
            count, times = int(page.inner_text("#count")), _type(page, bench.size(25, quick=3))
            p99 = quantiles(times, n=100, method="inclusive")[-1]
            yield Row(
                f"A keystroke in the helper, p99: {name}, {count:,} words",
                f"{p99:.1f} ms",
                f"≤ {MOST_MS}",
                p99 <= MOST_MS,
                f"median {median(times):.1f}, slowest {max(times):.1f}, of {len(times):,}",
            )
            page.close()


def _type(page: Page, games: int) -> list[float]:
    """Milliseconds from each input event to a page laid out, the first ones included.

    Each game has the dearest cases: a mark that replaces every suggestion, a last line that
    contradicts the others, and the step from no words back to the whole pool.
    """
    chance, fields = random.Random(0), page.locator("[name=row]")
    words = page.locator("#suggestions li").all_inner_texts()
    page.evaluate(STOPWATCH)
    for _ in range(games):
        answer, other, *guesses = chance.sample(words, 5)
        lines = [write(guess, mark(answer, guess)) for guess in guesses]
        lines.append(write(other, mark(other, other)))
        fields.first.focus()
        for key in [other[0], ",", "Backspace", ".", "Backspace", "Backspace"]:
            page.keyboard.press(key)
        for index, line in enumerate(lines):
            fields.nth(index).press_sequentially(line)
        for index in range(len(lines)):
            fields.nth(index).clear()
    return list(page.evaluate("times"))
