from collections.abc import Sequence
from typing import Protocol

from games.rules.state import Deal, Entry, Turn


class Mode(Protocol):
    def hand_size(self, boards: int) -> int:
        """How many answers a puzzle is dealt."""

    def allows_hard_mode(self, deal: Deal) -> bool: ...

    def clues(self, deal: Deal) -> list[str]:
        """What may be shown of the answers before the game is over."""

    def check(self, deal: Deal, key: str) -> None:
        """Raise a Refusal if no word of this shape can be played."""

    def reply(self, deal: Deal, turns: Sequence[Turn], guess: Entry) -> tuple[str, ...]:
        """What each board says to the guess. Stored, and shown to the player."""

    def is_won(self, deal: Deal, turns: Sequence[Turn]) -> bool: ...

    def reveal(self, deal: Deal, turns: Sequence[Turn]) -> tuple[Entry, ...]:
        """The answers to show once the game is over."""

    def share_rows(self, deal: Deal, turns: Sequence[Turn]) -> list[str]:
        """The lines of the shared grid. Marks become squares; other characters stay."""
