"""How a guess is marked against an answer.

A row's marks are a string with one character a letter, such as "G-Y--".
"""

from collections import Counter
from collections.abc import Iterable

CORRECT, PRESENT, ABSENT = "G", "Y", "-"
STATES = {CORRECT: "correct", PRESENT: "present", ABSENT: "absent"}
_RANK = {ABSENT: 1, PRESENT: 2, CORRECT: 3}


def mark(answer: str, guess: str) -> str:
    """Mark each letter of a guess as correct, present or absent.

    Correct letters are matched first. The answer's other letters then mark the guess's copies as
    present, from left to right.
    """
    pairs = list(zip(answer, guess, strict=True))
    unclaimed = [wanted for wanted, letter in pairs if wanted != letter]
    marks = ""
    for wanted, letter in pairs:
        if letter == wanted:
            marks += CORRECT
        elif letter in unclaimed:
            unclaimed.remove(letter)
            marks += PRESENT
        else:
            marks += ABSENT
    return marks


def is_solved(marks: str) -> bool:
    return set(marks) == {CORRECT}


def letters_found(guess: str, marks: str) -> Counter[str]:
    """Count the copies of each letter that this row proves the answer to have."""
    return Counter(letter for letter, got in zip(guess, marks, strict=True) if got != ABSENT)


def best_marks(rows: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Return each letter's best mark in these (guess, marks) rows, which colours its key."""
    best: dict[str, str] = {}
    for guess, marks in rows:
        for letter, got in zip(guess, marks, strict=True):
            if letter not in best or _RANK[got] > _RANK[best[letter]]:
                best[letter] = got
    return best
