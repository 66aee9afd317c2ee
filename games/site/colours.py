"""Derives link colours from the site's accent colour, with the contrast that WCAG asks for."""

import re
from typing import NamedTuple

READABLE = 4.5
WHITE, BLACK = "#ffffff", "#000000"
LIGHT_PAPER, DARK_CARD = "#fffbf2", "#21232c"
"""The backgrounds in site.css on which a link is hardest to read."""


class Palette(NamedTuple):
    accent: str
    link: str
    link_in_the_dark: str


def parse(typed: str) -> str | None:
    """The colour as #rrggbb, from that or #rgb, in either case, with or without the #."""
    if not (match := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", typed.lower())):
        return None
    digits = match[1]
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def palette(accent: str) -> Palette:
    return Palette(accent, readable_on(LIGHT_PAPER, accent), readable_on(DARK_CARD, accent))


def readable_on(background: str, colour: str) -> str:
    """Return the colour, darkened or lightened just enough to be read on the background."""
    extreme = max(WHITE, BLACK, key=lambda each: contrast(each, background))
    steps = (_mix(colour, extreme, percent / 100) for percent in range(101))
    return next(step for step in steps if contrast(step, background) >= READABLE)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()
