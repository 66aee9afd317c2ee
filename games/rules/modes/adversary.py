"""No fixed answer: each guess gets the marks that keep the most candidates alive."""

from collections import Counter
from collections.abc import Sequence

from games.rules.marks import CORRECT, PRESENT, is_solved, mark
from games.rules.modes.letters import Letters
from games.rules.state import Deal, Entry, Turn

CANDIDATES = 300


class Adversary(Letters):
    def objection(self, boards: int, first_letter_given: bool) -> str | None:
        if boards > 1 or first_letter_given:
            return "The adversary plays on one board, with no letter given."
        return None

    def hand_sizes(self, boards: int) -> range:
        return range(1, CANDIDATES + 1)

    def fixed_answer(self, deal: Deal) -> Entry | None:
        return None

    def clues(self, deal: Deal) -> list[str]:
        return []

    def reply(self, deal: Deal, turns: Sequence[Turn], guess: Entry) -> tuple[str, ...]:
        sizes = Counter(mark(word.key, guess.key) for word in _alive(deal, turns))

        def generosity(marks: str) -> tuple[int, int, int, str]:
            return -sizes[marks], marks.count(CORRECT), marks.count(PRESENT), marks

        return (min(sizes, key=generosity),)

    def remaining(self, deal: Deal, turns: Sequence[Turn]) -> int | None:
        return len(_alive(deal, turns))

    def is_won(self, deal: Deal, turns: Sequence[Turn]) -> bool:
        return bool(turns) and is_solved(turns[-1].replies[0])

    def reveal(self, deal: Deal, turns: Sequence[Turn]) -> tuple[Entry, ...]:
        return (_alive(deal, turns)[0],)


def _alive(deal: Deal, turns: Sequence[Turn]) -> list[Entry]:
    words = list(deal.answers)
    for turn in turns:
        words = [word for word in words if mark(word.key, turn.guess) == turn.replies[0]]
    return words
