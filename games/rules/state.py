"""The immutable facts of a game: what was dealt, and what was played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from games.rules.phrases import Shape


class Entry(NamedTuple):
    """A word: the folded `key` that is scored, and the `text` that is shown."""

    key: str
    text: str
    clue: str = ""
    latitude: float | None = None
    longitude: float | None = None

    @property
    def place(self) -> tuple[float, float] | None:
        if self.latitude is None or self.longitude is None:
            return None
        return self.latitude, self.longitude

    def stored(self) -> list[Any]:
        """Return the entry as a list for JSON. `Entry(*stored)` restores it."""
        return list(self) if self.place else [self.key, self.text, self.clue]


@dataclass(frozen=True)
class Deal:
    """A puzzle as the rules see it."""

    mode: str
    length: int
    boards: int
    tries: int
    answers: tuple[Entry, ...]
    given: str = ""
    """The letter that every guess must start with, if one is given."""
    shapes: tuple[Shape, ...] = ()
    """Each board's shape, if any answer is a phrase."""

    def shape(self, board: int) -> Shape:
        return self.shapes[board] if self.shapes else {}


class Turn(NamedTuple):
    """A guess, and the mode's reply to it on each board."""

    guess: str
    replies: tuple[str, ...]
    text: str

    def stored(self) -> list[Any]:
        """Return the turn for JSON: ["crane", ["G-Y--"]], then the shown text if it differs."""
        stored: list[Any] = [self.guess, list(self.replies)]
        return stored if self.text == self.guess else [*stored, self.text]

    @classmethod
    def restored(cls, stored: list[Any]) -> Self:
        guess, replies, *text = stored
        return cls(guess, tuple(replies), text[0] if text else guess)


def marked_rows(turns: Sequence[Turn], board: int) -> list[tuple[str, str]]:
    """Return one board's (guess, marks) rows, which stop once it is solved."""
    return [(turn.guess, turn.replies[board]) for turn in turns if turn.replies[board]]
