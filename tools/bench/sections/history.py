"""Whether years of play make a player's finishing guess dearer."""

from collections.abc import Iterator

from games.rules.calendar import DAY
from tools.bench import seed
from tools.bench.bench import Bench
from tools.bench.browser import Browser
from tools.bench.day import Day
from tools.bench.pasts import typical_pasts
from tools.bench.report import Row
from tools.bench.rounds import FINISH, PAGE, WARM_UP, Costs, Ratio, game_in_steps, interleave

PLAYERS = 5
SHORT = 20


def measure(bench: Bench) -> Iterator[Row]:
    rounds, long = bench.size(24, quick=6), bench.size(2000, quick=200)
    with bench.site() as site:
        day = Day.pinned(site)
        # Among old hands alone, PostgreSQL would plan a novice's queries as it does theirs.
        seed.populate(site, typical_pasts(), copies=bench.size(250, quick=25))
        pasts = [[day.date - DAY * (ago + 1) for ago in range(games)] for games in (long, SHORT)]
        old_hands, novices = seed.populate(site, pasts, copies=(WARM_UP + rounds) * PLAYERS)

        def play_round(sessions: list[str]) -> Costs:
            browsers = [Browser(site.port, day.words(), sessions.pop()) for _ in range(PLAYERS)]
            costs = game_in_steps(site, browsers)
            for browser in browsers:
                browser.close()
            return costs

        old, new = interleave(rounds, lambda: play_round(old_hands), lambda: play_round(novices))
    work = f"{FINISH}, {long:,} past games against {SHORT}"
    yield Ratio(old[FINISH], new[FINISH]).row(work, target=2)
    yield Ratio(old[PAGE], new[PAGE]).row(f"  {PAGE}")
