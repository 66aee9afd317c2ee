"""Totals brought from another game: what is possible, and the JSON shapes they come in."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any

TRIES = range(1, 7)
"""The numbers of tries in which the usual game can be won."""
MAX_GAMES = 100_000
MAX_STREAK = 10_000
MAX_PASTED = 50_000
MAX_DEPTH = 12

_NAMES = {
    "played": ("gamesPlayed", "totalGames", "nbGames", "played", "games"),
    "streak": ("currentStreak", "curstreak", "streak"),
    "best_streak": ("maxStreak", "bestStreak", "maxstreak"),
    "distribution": ("winDistribution", "guesses", "histo"),
    "won": ("gamesWon", "nbWins", "wins"),
}
_NEEDED = {"played": MAX_GAMES, "streak": MAX_STREAK, "best_streak": MAX_STREAK}
"""The figures that all totals have, and the most that each can be."""


@dataclass(frozen=True)
class Totals:
    played: int
    won: int
    distribution: Mapping[int, int]
    streak: int
    best_streak: int
    last_date: date


@dataclass
class Impossible(Exception):
    """The totals cannot be right. `problem` says why: `field` is "more than" `limit`, say."""

    field: str
    problem: str
    limit: str = ""


def check(totals: Totals, names: Mapping[str, str]) -> None:
    """Raise Impossible if the totals contradict each other, calling the fields by `names`.

    The distribution may add up to fewer games than were won.
    """
    at_most = [
        ("won", totals.won, "played", totals.played),
        ("distribution", sum(totals.distribution.values()), "won", totals.won),
        ("streak", totals.streak, "best_streak", totals.best_streak),
        ("best_streak", totals.best_streak, "won", totals.won),
    ]
    for field, value, limit, most in at_most:
        if value > most:
            raise Impossible(names[field], "more than", names[limit])


def check_tries(totals: Totals, name: str, tries: int) -> None:
    """Raise Impossible if a win took more than `tries`, as it may in another kind of game."""
    if any(wins for taken, wins in totals.distribution.items() if taken > tries):
        raise Impossible(name, "too many tries", str(tries))


def from_json(pasted: str, last_date: date, tries: int = len(TRIES)) -> Totals:
    """Find the totals anywhere in pasted JSON, for an edition that allows `tries`.

    Raises ValueError for text that holds no JSON object, and Impossible for its numbers.
    """
    data = _find(pasted)
    names = {
        field: next((name for name in choices if name in data), "")
        for field, choices in _NAMES.items()
    }
    counts = {
        field: _count(data.get(names[field]), names[field] or _NAMES[field][0], most)
        for field, most in _NEEDED.items()
    }
    if not names["distribution"] and isinstance(data.get("games"), list):
        bars = names["distribution"] = "games"
        distribution, lost = _distribution(_count_wins(data["games"]), bars, tries)
    else:
        bars = names["distribution"] = names["distribution"] or "guesses"
        distribution, lost = _distribution(data.get(bars), bars, tries)
    won = _count(data[names["won"]], names["won"]) if names["won"] else sum(distribution.values())
    names["won"] = names["won"] or bars
    totals = Totals(won=won, distribution=distribution, last_date=last_date, **counts)
    check_tries(totals, bars, tries)
    check(totals, names)
    losses = "gamesFailed" if "gamesFailed" in data else f"{bars}.fail"
    if won + _count(data.get("gamesFailed", lost), losses) > totals.played:
        raise Impossible(f"{names['won']} + {losses}", "more than", names["played"])
    return totals


def _find(pasted: str) -> dict[str, Any]:
    """Return the object that looks most like totals. Of several, take the one with most games."""
    if len(pasted) > MAX_PASTED:
        raise Impossible("", "too long", str(MAX_PASTED))
    # A browser's console copies stored JSON inside quotes, of either kind.
    data = json.loads(pasted.lstrip("\N{BYTE ORDER MARK}").strip().strip("'"))
    levels = list(islice(_levels(data), MAX_DEPTH + 1))
    objects = [each for level in levels[:MAX_DEPTH] for each in level if isinstance(each, dict)]
    likeliest = max(objects, key=_likeness, default={})
    if len(levels) > MAX_DEPTH and _likeness(likeliest)[0] < len(_NEEDED):
        raise Impossible("", "too deep", str(MAX_DEPTH))
    if not objects:
        raise ValueError("no object")
    return likeliest


def _levels(data: object) -> Iterator[list[object]]:
    """The values at each depth, from the outside in."""
    level = [data]
    while level:
        yield level
        level = [inner for value in level for inner in _inside(value)]


def _inside(value: object) -> list[object]:
    """Return the values in an object or a list, or the JSON inside a string."""
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, str) and value.lstrip().startswith(("{", "[", '"')):
        with suppress(ValueError):
            return [json.loads(value)]
    return value if isinstance(value, list) else []


def _likeness(data: dict[str, Any]) -> tuple[int, int]:
    found = sum(any(name in data for name in _NAMES[field]) for field in _NEEDED)
    played = (data.get(name) for name in _NAMES["played"])
    return found, next((count for count in played if isinstance(count, int)), 0)


def _count_wins(games: list[object]) -> dict[str, int]:
    """Count the wins by tries, for a game that stores a list of days and no distribution."""
    won = (game for game in games if isinstance(game, dict) and game.get("won") is True)
    return Counter(str(game.get("nbAttempts")) for game in won)


def _distribution(bars: object, name: str, tries: int) -> tuple[dict[int, int], object]:
    """Return the wins by tries, and the losses. In a list of seven counts, the last is losses."""
    size = max(tries, len(TRIES))
    if isinstance(bars, list) and len(bars) >= min(tries, len(TRIES)):
        if len(bars) == len(TRIES) + 1 != tries:
            bars = dict(zip([*map(str, TRIES), "fail"], bars, strict=True))
        else:
            size = len(bars)
            bars = {str(taken): wins for taken, wins in enumerate(bars, 1)}
    if not isinstance(bars, dict):
        raise Impossible(name, "missing" if bars is None else "not six counts")
    wins = {n: _count(bars.get(str(n), 0), f"{name}.{n}") for n in range(1, size + 1)}
    return {n: count for n, count in wins.items() if count or n <= tries}, bars.get("fail", 0)


def _count(value: object, name: str, most: int = MAX_GAMES) -> int:
    if value is None:
        raise Impossible(name, "missing")
    if isinstance(value, bool) or not isinstance(value, int) or not 0 <= value <= most:
        raise Impossible(name, "not a count", str(most))
    return value
