"""Chooses a day's answers."""

import secrets
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date

RECENT_DAYS = 60


def draw(
    pool: Collection[str], count: int, day: date, dealt: Mapping[date, Sequence[str]]
) -> list[str]:
    """`count` keys at random from the least used, avoiding those of nearby days.

    Nearness outranks use: a word added to a well-worn pool would otherwise come up every day
    until it had caught up. At most half the pool counts as near, so there is always a choice.
    """
    uses = Counter(key for keys in dealt.values() for key in keys)
    reach = min(RECENT_DAYS, len(pool) // (2 * count))
    near = {
        key for other, keys in dealt.items() if abs((other - day).days) <= reach for key in keys
    }

    def wear(key: str) -> tuple[bool, int]:
        return key in near, uses[key]

    chance = secrets.SystemRandom()
    ranked = sorted(pool, key=lambda key: (wear(key), chance.random()))
    lengths = Counter(map(len, ranked))
    length = next(len(key) for key in ranked if count == 1 or lengths[len(key)] >= count)
    return [key for key in ranked if len(key) == length][:count]
