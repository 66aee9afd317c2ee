"""Hard mode: every guess uses what the earlier ones found."""

from collections.abc import Sequence

from games.rules.marks import CORRECT, letters_found
from games.rules.refusals import LetterLeftOut, LetterMoved


def check(guess: str, rows: Sequence[tuple[str, str]]) -> None:
    """Raise a Refusal if the guess moves a correct letter or leaves out a found one.

    A present letter may go anywhere, and an absent letter may be tried again.
    """
    for earlier, marks in rows:
        for index, letter in enumerate(earlier):
            if marks[index] == CORRECT and guess[index] != letter:
                raise LetterMoved(letter, index + 1)
    for earlier, marks in reversed(rows):
        for letter, count in letters_found(earlier, marks).items():
            if guess.count(letter) < count:
                raise LetterLeftOut(letter, count)
