"""Lays out a bar chart as SVG paths, in a view box one unit wide for each day and 100 high."""

from collections.abc import Sequence
from typing import NamedTuple


class Chart(NamedTuple):
    top: int
    """The value at the top of the scale."""
    bars: str
    """An SVG path."""
    parts: str
    """An SVG path for the lower part of each bar, where bars are split in two."""


def chart(values: Sequence[float], parts: Sequence[float] = (), top: int | None = None) -> Chart:
    top = top or round_up(max(values, default=0))
    return Chart(top, _path(values, top), _path(parts, top))


def round_up(value: float) -> int:
    """Round up to a number that suits the top of a scale, such as 150 or 2000."""
    power = 10 ** (len(str(int(value))) - 1)
    numbers = (int(step * power) for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10))
    return next(number for number in numbers if number >= value)


def _path(values: Sequence[float], top: int) -> str:
    """Draw the bars. A day with any activity is at least one unit high, so that it shows."""
    return "".join(
        f"M{x}.1 100v-{max(100 * value / top, 1):.1f}h.8V100z"
        for x, value in enumerate(values)
        if value
    )
