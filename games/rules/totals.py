"""Totals brought from another game: what is possible, and the JSON shapes they come in."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

TRIES = range(1, 7)
MAX_GAMES = 100_000
MAX_STREAK = 10_000

_NAMES = {
    "played": ("gamesPlayed", "totalGames", "played"),
    "streak": ("currentStreak", "streak"),
    "best_streak": ("maxStreak", "bestStreak"),
}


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
    """`field` cannot be right: it is "missing", "not a count", or more than the field `limit`."""

    field: str
    problem: str
    limit: str = ""


def check(totals: Totals, names: Mapping[str, str]) -> None:
    """Raise Impossible, calling the fields by `names`. Games may be missing from the bars."""
    at_most = [
        ("won", totals.won, "played", totals.played),
        ("distribution", sum(totals.distribution.values()), "won", totals.won),
        ("streak", totals.streak, "best_streak", totals.best_streak),
        ("best_streak", totals.best_streak, "won", totals.won),
    ]
    for field, value, limit, most in at_most:
        if value > most:
            raise Impossible(names[field], "more than", names[limit])


def from_json(pasted: str, last_date: date) -> Totals:
    """Raises ValueError for text that is no JSON object, and Impossible for its numbers."""
    data = _object(pasted)
    names = {
        field: next((name for name in choices if name in data), choices[0])
        for field, choices in _NAMES.items()
    }
    counts = {
        field: _count(data.get(name), name, MAX_GAMES if field == "played" else MAX_STREAK)
        for field, name in names.items()
    }
    bars = names["distribution"] = "winDistribution" if "winDistribution" in data else "guesses"
    distribution, lost = _distribution(data.get(bars), bars)
    names["won"] = "gamesWon" if "gamesWon" in data else bars
    won = _count(data.get("gamesWon", sum(distribution.values())), names["won"])
    totals = Totals(won=won, distribution=distribution, last_date=last_date, **counts)
    check(totals, names)
    losses = "gamesFailed" if "gamesFailed" in data else f"{bars}.fail"
    if won + _count(data.get("gamesFailed", lost), losses) > totals.played:
        raise Impossible(f"{names['won']} + {losses}", "more than", names["played"])
    return totals


def _object(pasted: str) -> dict[str, Any]:
    # A browser's console copies stored JSON inside quotes, of either kind.
    data = json.loads(pasted.strip().strip("'"))
    if isinstance(data, str):
        data = json.loads(data)
    if not isinstance(data, dict):
        raise ValueError("not an object")
    return data["stats"] if isinstance(data.get("stats"), dict) else data


def _distribution(bars: object, name: str) -> tuple[dict[int, int], object]:
    if isinstance(bars, list) and len(bars) in (len(TRIES), len(TRIES) + 1):
        bars = dict(zip([*map(str, TRIES), "fail"], bars, strict=False))
    if not isinstance(bars, dict):
        raise Impossible(name, "missing" if bars is None else "not six counts")
    wins = {tries: _count(bars.get(str(tries), 0), f"{name}.{tries}") for tries in TRIES}
    return wins, bars.get("fail", 0)


def _count(value: object, name: str, most: int = MAX_GAMES) -> int:
    if value is None:
        raise Impossible(name, "missing")
    if isinstance(value, bool) or not isinstance(value, int) or not 0 <= value <= most:
        raise Impossible(name, "not a count", str(most))
    return value
