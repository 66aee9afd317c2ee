from collections.abc import Sequence
from typing import Protocol

from games.rules.state import Deal, Entry, Turn


class Mode(Protocol):
    # Dealing

    @property
    def layout(self) -> str:
        """Which of `games.layouts` draws its turns."""

    def pool_filter(self, shortest: int, longest: int) -> dict[str, object]:
        """Which of a list's answers it can be dealt, as lookups on their fields."""

    def needs(self, lengths: str) -> str:
        """That filter in words, for the admin."""

    def objection(self, boards: int, first_letter_given: bool) -> str | None:
        """Why an edition cannot have these rules, if it cannot."""

    def hand_sizes(self, boards: int) -> range:
        """How many answers a puzzle may hold. It is dealt as many as the pool allows."""

    def board_length(self, answers: Sequence[Entry]) -> int:
        """The tiles in a row, which every player sees. 0 where there are none."""

    # Playing

    def allows_hard_mode(self, deal: Deal) -> bool: ...

    def fixed_answer(self, deal: Deal) -> Entry | None:
        """The one word that every guess is marked against, where there is such a word."""

    def clues(self, deal: Deal) -> list[str]:
        """What may be shown of the answers before the game is over."""

    def check(self, deal: Deal, key: str) -> None:
        """Raise a Refusal if no word of this shape can be played."""

    def reply(self, deal: Deal, turns: Sequence[Turn], guess: Entry) -> tuple[str, ...]:
        """What each board says to the guess. Stored, and shown to the player."""

    def remaining(self, deal: Deal, turns: Sequence[Turn]) -> int | None:
        """How many answers are still possible, where the player is told."""

    def is_won(self, deal: Deal, turns: Sequence[Turn]) -> bool: ...

    # Ending

    def reveal(self, deal: Deal, turns: Sequence[Turn]) -> tuple[Entry, ...]:
        """The answers to show once the game is over."""

    def share_rows(self, deal: Deal, turns: Sequence[Turn]) -> list[str]:
        """The lines of the shared grid. Marks become squares; other characters stay."""
