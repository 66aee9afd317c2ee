"""How a room's round is scored: by tries, then speed."""

from games.rules.points import ranks

POINTS_A_TRY = 100
MOST_FOR_SPEED = POINTS_A_TRY - 1
"""Less than a try is worth, so that fewer tries always beat a faster time."""


def points(*, tries: int, used: int, seconds: float, taken: float) -> int:
    """Score a word that was found in `used` of its `tries` and `taken` of its `seconds`."""
    time_left = min(max(1 - taken / seconds, 0), 1)
    return POINTS_A_TRY * (tries - used + 1) + round(MOST_FOR_SPEED * time_left)


places = ranks  # a released name
