"""How far, and which way, from one place to another."""

from math import asin, atan2, cos, degrees, log, pi, radians, sin, sqrt, tan
from typing import NamedTuple

RADIUS_KM = 6371.0088
FURTHEST_KM = pi * RADIUS_KM
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")

Place = tuple[float, float]
"""Latitude and longitude, in degrees."""


class Heading(NamedTuple):
    """From a guess to the answer. Stored as "1234 NE", or "0" on arrival."""

    km: int
    direction: str = ""

    def __str__(self) -> str:
        return f"{self.km} {self.direction}".strip()

    @classmethod
    def restored(cls, stored: str) -> "Heading":
        km, _, direction = stored.partition(" ")
        return cls(int(km), direction)

    @property
    def closeness(self) -> int:
        """A percentage: 0 on the far side of the Earth, and 100 only on arrival."""
        return min(round(100 * (1 - self.km / FURTHEST_KM)), 99) if self.km else 100

    @property
    def arrow(self) -> str:
        arrows = dict(zip(COMPASS, "⬆↗➡↘⬇↙⬅↖", strict=True))
        return arrows[self.direction] + "\N{VARIATION SELECTOR-16}" if self.km else "☀️"


def distance_km(start: Place, end: Place) -> float:
    """Along the great circle."""
    lat1, lon1, lat2, lon2 = map(radians, (*start, *end))
    chord = sin((lat2 - lat1) / 2) ** 2 + cos(lat1) * cos(lat2) * sin((lon2 - lon1) / 2) ** 2
    return 2 * RADIUS_KM * asin(min(sqrt(chord), 1))


def direction(start: Place, end: Place) -> str:
    """As on a flat map, the short way round. The great circle from Canada to China heads north."""
    east = radians((end[1] - start[1] + 180) % 360 - 180)
    north = _on_map(end[0]) - _on_map(start[0])
    return COMPASS[round(degrees(atan2(east, north)) / 45) % 8]


def _on_map(latitude: float) -> float:
    """Mercator's height, which has no room for the poles themselves."""
    return log(tan(pi / 4 + radians(max(-89.9, min(latitude, 89.9))) / 2))
