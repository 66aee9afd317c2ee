"""A phrase's shape: where its spaces, hyphens and apostrophes stand among its tiles."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from games.rules.alphabet import SEPARATORS

T = TypeVar("T")

Shape = Mapping[int, str]
"""The separators, by how many tiles come before them. It is empty for a single word."""

_WITHOUT_SEPARATORS = str.maketrans("", "", "".join(SEPARATORS.values()))


def letters_only(text: str) -> str:
    return text.translate(_WITHOUT_SEPARATORS)


def with_separators(tiles: Iterable[T], shape: Shape, draw: Callable[[str], T]) -> list[T]:
    """Return the tiles with each of the shape's separators among them, as `draw` gives it."""
    row = list(tiles)
    for position in sorted(shape, reverse=True):
        row[position:position] = map(draw, shape[position])
    return row


def written(letters: Iterable[str], shape: Shape) -> str:
    """Write the letters in this shape: "icecream" becomes "ice cream"."""
    return "".join(with_separators(letters, shape, str))


def words(letters: str, shape: Shape) -> list[str]:
    """Cut the letters, or their marks, at the shape's spaces and hyphens."""
    cuts = sorted(position for position, signs in shape.items() if re.search("[ -]", signs))
    parts = (letters[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))
    return [part for part in parts if part]
