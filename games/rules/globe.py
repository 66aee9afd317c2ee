"""How far, and which way, from one place to another, and where each is on the world map."""

from math import asin, atan2, cos, degrees, log, pi, radians, sin, sqrt, tan
from typing import NamedTuple

RADIUS_KM = 6371.0088
FURTHEST_KM = pi * RADIUS_KM
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")

MAP_WIDTH, MAP_HEIGHT = 1000, 520
MAP_WEST, MAP_EAST = -168.5, 191.499
"""The map is cut at the Bering Strait, which leaves Russia and Fiji whole."""

# The projection's two polynomials in the latitude, as a factor for each power.
_PARALLEL_LENGTH = {0: 0.8707, 2: -0.131979, 4: -0.013791, 10: 0.003971, 12: -0.001529}
_PARALLEL_HEIGHT = {1: 1.007226, 3: 0.015085, 7: -0.044475, 9: 0.028874, 11: -0.005916}

Place = tuple[float, float]
"""Latitude and longitude, in degrees."""


class Heading(NamedTuple):
    """The distance and direction from a guess to the answer. Stored as "1234 NE", or "0"."""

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
    def nearness(self) -> str:
        """The band that gives a guess its colour."""
        if not self.km:
            return "found"
        return "near" if self.km < 2000 else "midway" if self.km < 6000 else "far"

    @property
    def arrow(self) -> str:
        arrows = dict(zip(COMPASS, "⬆↗➡↘⬇↙⬅↖", strict=True))
        return arrows[self.direction] + "\N{VARIATION SELECTOR-16}" if self.km else "☀️"


def distance_km(start: Place, end: Place) -> float:
    """Return the distance along the great circle."""
    lat1, lon1, lat2, lon2 = map(radians, (*start, *end))
    chord = sin((lat2 - lat1) / 2) ** 2 + cos(lat1) * cos(lat2) * sin((lon2 - lon1) / 2) ** 2
    return 2 * RADIUS_KM * asin(min(sqrt(chord), 1))


def direction(start: Place, end: Place) -> str:
    """Return the compass point from `start` to `end` as on a flat map, the short way round.

    The great circle would surprise players: from Canada to China it heads north.
    """
    east = radians((end[1] - start[1] + 180) % 360 - 180)
    north = _mercator(end[0]) - _mercator(start[0])
    return COMPASS[round(degrees(atan2(east, north)) / 45) % 8]


def _mercator(latitude: float) -> float:
    """Return a latitude's height on a Mercator map, stopping short of the infinite poles."""
    return log(tan(pi / 4 + radians(max(-89.9, min(latitude, 89.9))) / 2))


def on_map(place: Place) -> tuple[int, int]:
    """Return a place's x and y in static/img/world.svg, a Natural Earth projection."""
    north, east = radians(place[0]), radians((place[1] - MAP_WEST) % 360 - 180)
    x = east * sum(factor * north**power for power, factor in _PARALLEL_LENGTH.items())
    y = sum(factor * north**power for power, factor in _PARALLEL_HEIGHT.items())
    scale = MAP_WIDTH / (2 * pi * _PARALLEL_LENGTH[0])
    return round(MAP_WIDTH / 2 + x * scale), round(MAP_HEIGHT / 2 - y * scale)
