from collections.abc import Sequence
from typing import Protocol

from games.rules.state import Deal, Entry, Turn


class Mode(Protocol):
    """What a mode must provide. docs/adding-a-mode.md shows how to add one."""

    # Dealing

    @property
    def layout(self) -> str:
        """The name of the layout in `games.play.layouts` that draws its turns."""

    def pool_filter(self, shortest: int, longest: int) -> dict[str, object]:
        """Return the ORM lookups that choose which of a list's answers can be dealt."""

    def needs(self, lengths: str) -> str:
        """Describe `pool_filter` in words, for the admin."""

    def objection(self, boards: int, first_letter_given: bool) -> str | None:
        """Return why an edition cannot have these rules, or None if it can."""

    def hand_sizes(self, boards: int) -> range:
        """Return how many answers a puzzle may hold. It gets as many as the pool allows."""

    def board_length(self, answers: Sequence[Entry]) -> int:
        """Return the number of tiles in a row, or 0 if there are none. Players see this."""

    # Playing

    def allows_hard_mode(self, deal: Deal) -> bool: ...

    def fixed_answer(self, deal: Deal) -> Entry | None:
        """Return the one word that every guess is marked against, if there is such a word."""

    def clues(self, deal: Deal) -> list[str]:
        """Return what may be shown of the answers before the game is over."""

    def check(self, deal: Deal, key: str) -> None:
        """Raise a Refusal if no word of this shape can be played."""

    def reply(self, deal: Deal, turns: Sequence[Turn], guess: Entry) -> tuple[str, ...]:
        """Return each board's reply to the guess, which is stored and shown to the player."""

    def remaining(self, deal: Deal, turns: Sequence[Turn]) -> int | None:
        """Count the answers still possible, or return None if the player is not told."""

    def is_won(self, deal: Deal, turns: Sequence[Turn]) -> bool: ...

    # Ending

    def reveal(self, deal: Deal, turns: Sequence[Turn]) -> tuple[Entry, ...]:
        """Return the answers to show once the game is over."""

    def share_rows(self, deal: Deal, turns: Sequence[Turn]) -> list[str]:
        """Return the lines of the shared grid. Marks become squares; other characters stay."""
