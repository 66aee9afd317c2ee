"""The usual game: each board has a word, and marks every letter of a guess."""

from collections.abc import Sequence

from games.rules.marks import mark
from games.rules.refusals import TooLong, TooShort
from games.rules.state import Deal, Entry, Turn


class Letters:
    def hand_size(self, boards: int) -> int:
        return boards

    def allows_hard_mode(self, deal: Deal) -> bool:
        return deal.boards == 1

    def clues(self, deal: Deal) -> list[str]:
        return [answer.clue for answer in deal.answers if answer.clue]

    def check(self, deal: Deal, key: str) -> None:
        if len(key) < deal.length:
            raise TooShort(deal.length)
        if len(key) > deal.length:
            raise TooLong(deal.length)

    def reply(self, deal: Deal, turns: Sequence[Turn], guess: Entry) -> tuple[str, ...]:
        tried = {turn.guess for turn in turns}
        return tuple(
            "" if answer.key in tried else mark(answer.key, guess.key) for answer in deal.answers
        )

    def is_won(self, deal: Deal, turns: Sequence[Turn]) -> bool:
        return {turn.guess for turn in turns} >= {answer.key for answer in deal.answers}

    def reveal(self, deal: Deal, turns: Sequence[Turn]) -> tuple[Entry, ...]:
        return deal.answers

    def share_rows(self, deal: Deal, turns: Sequence[Turn]) -> list[str]:
        return [" ".join(turn.replies) for turn in turns]
