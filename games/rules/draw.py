"""Chooses a day's answers."""

import hmac
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from datetime import date

RECENT_DAYS = 60


def draw(
    pool: Set[str],
    count: int,
    day: date,
    dealt: Mapping[date, Sequence[str]],
    secret: bytes | None = None,
) -> list[str]:
    """Choose `count` keys of one length at random, from the least used that no nearby day has.

    Avoiding nearby days matters more than use: otherwise a word added to an old pool would come up
    every day until it had caught up. At most half the pool counts as near, so there is always a
    choice. With a `secret`, the choice is repeatable until another day takes those keys.
    """
    uses = Counter(key for keys in dealt.values() for key in keys)
    reach = min(RECENT_DAYS, len(pool) // (2 * count))
    near = {key for when, keys in dealt.items() if abs((when - day).days) <= reach for key in keys}
    tiers = defaultdict(list, {(False, 0): list(pool - uses.keys())})
    for key in uses.keys() & pool:
        tiers[key in near, uses[key]].append(key)

    hands: dict[int, list[str]] = defaultdict(list)
    for tier in sorted(tiers):
        for key in _ranked(tiers[tier], secret) if secret else _shuffled(tiers[tier]):
            hands[len(key)].append(key)
            if len(hands[len(key)]) == count:
                return hands[len(key)]
    raise ValueError(f"The pool has no {count} words of one length.")


def _shuffled(keys: list[str]) -> Iterator[str]:
    """Yield the keys in random order, one at a time, since a day needs only the first few."""
    while keys:
        yield keys.pop(secrets.randbelow(len(keys)))


def _ranked(keys: list[str], secret: bytes) -> Iterator[str]:
    return iter(sorted(keys, key=lambda key: hmac.digest(secret, key.encode(), "sha256")))
