"""The usual game: each board has a word, and marks every letter of a guess."""

from collections.abc import Sequence

from games.rules import phrases
from games.rules.marks import mark
from games.rules.refusals import TooLong, TooShort, WrongStart
from games.rules.state import Deal, Entry, Turn, marked_rows

ALREADY_SOLVED = "➖"


class Letters:
    layout = "tiles"

    def pool_filter(self, shortest: int, longest: int) -> dict[str, object]:
        return {"length__range": (shortest, longest)}

    def needs(self, lengths: str) -> str:
        return f"{lengths} letters"

    def objection(self, boards: int, first_letter_given: bool) -> str | None:
        if first_letter_given and boards > 1:
            return "The first letter can be given only on a single board."
        return None

    def hand_sizes(self, boards: int) -> range:
        return range(boards, boards + 1)

    def board_length(self, answers: Sequence[Entry]) -> int:
        return len(answers[0].key)

    def allows_hard_mode(self, deal: Deal) -> bool:
        return deal.boards == 1

    def fixed_answer(self, deal: Deal) -> Entry | None:
        return deal.answers[0] if deal.boards == 1 else None

    def clues(self, deal: Deal) -> list[str]:
        return [answer.clue for answer in deal.answers if answer.clue]

    def check(self, deal: Deal, key: str) -> None:
        if len(key) < deal.length:
            raise TooShort(deal.length)
        if len(key) > deal.length:
            raise TooLong(deal.length)
        if not key.startswith(deal.given):
            raise WrongStart(deal.given)

    def reply(self, deal: Deal, turns: Sequence[Turn], guess: Entry) -> tuple[str, ...]:
        tried = {turn.guess for turn in turns}
        return tuple(
            "" if answer.key in tried else mark(answer.key, guess.key) for answer in deal.answers
        )

    def remaining(self, deal: Deal, turns: Sequence[Turn]) -> int | None:
        return None

    def is_won(self, deal: Deal, turns: Sequence[Turn]) -> bool:
        return {turn.guess for turn in turns} >= {answer.key for answer in deal.answers}

    def reveal(self, deal: Deal, turns: Sequence[Turn]) -> tuple[Entry, ...]:
        return deal.answers

    def share_rows(self, deal: Deal, turns: Sequence[Turn]) -> list[str]:
        """Lay out the grids two boards abreast, since more would wrap in a phone's chat.

        Phrases have spaces of their own, so their grids stand under one another.
        """
        rows: list[str] = []
        if deal.shapes:
            for board, shape in enumerate(deal.shapes):
                rows += [""] if board else []
                rows += [
                    " ".join(phrases.words(row, shape)) for _, row in marked_rows(turns, board)
                ]
            return rows
        for first in range(0, deal.boards, 2):
            pairs = [turn.replies[first : first + 2] for turn in turns]
            rows += [""] if first else []
            rows += [
                " ".join(marks or ALREADY_SOLVED * deal.length for marks in pair)
                for pair in pairs
                if any(pair)
            ]
        return rows
