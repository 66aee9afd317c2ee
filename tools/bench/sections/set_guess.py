"""What a pupil's guess in a word set costs, against a guest's in the daily game."""

from collections.abc import Iterator

from accounts.models import Player
from games.rules.state import Entry
from games.sets import editing
from games.sets.models import WordSet
from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.database import connected
from tools.bench.day import ANSWER, Day
from tools.bench.report import Row
from tools.bench.rounds import FINISH, FIRST, MIDDLE, Costs, Ratio, game_in_steps, interleave
from tools.bench.site import Site

PLAYERS = 7
"""So that every round's pupils fit in one set."""
WORDS = 20


def measure(bench: Bench) -> Iterator[Row]:
    with bench.site() as site, connected(site.database_url):
        day = Day.pinned(site)
        words = [Entry(key, key, "A clue") for key in [ANSWER, *day.misses[: WORDS - 1]]]
        word_set = editing.create(
            owner=Player.objects.create(), name="Week 1", language="en", words=words
        )
        daily, pupils = interleave(
            bench.size(24, quick=6),
            lambda: game_in_steps(site, [Browser(site.port, day.words()) for _ in range(PLAYERS)]),
            lambda: _pupils(site, day, word_set),
        )
    unit = "× daily"
    yield Ratio(pupils[MIDDLE], daily[MIDDLE]).row("A set's mid-game guess", target=1.2, unit=unit)
    for step in (FIRST, FINISH):
        yield Ratio(pupils[step], daily[step]).row(f"  {step}", unit=unit)


def _pupils(site: Site, day: Day, word_set: WordSet) -> Costs:
    """Their misses are misspelt, which is the dearer case: each is checked for rudeness as text."""
    browsers = [Browser(site.port, _misspellings(day)) for _ in range(PLAYERS)]
    for number, browser in enumerate(browsers, word_set.pupils.count()):
        browser.open(browser.join_set(word_set.get_invite_url(), f"Pupil {number}"))
    costs = {
        FIRST: site.cost(Browser.guess, browsers),
        MIDDLE: site.cost(Browser.guess, [*browsers, *browsers]),
        FINISH: site.cost(Browser.win, browsers),
    }
    for browser in browsers:
        browser.close()
    return costs


def _misspellings(day: Day) -> list[str]:
    endings = day.chance.sample([first + last for first in "dlmnrt" for last in "dlmnrt"], 3)
    return [*(ANSWER[:3] + ending for ending in endings), ANSWER]
