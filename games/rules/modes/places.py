"""Find a place: each guess is answered with the distance and the way to it."""

from collections.abc import Sequence

from games.rules import globe
from games.rules.globe import Heading
from games.rules.marks import ABSENT, CORRECT, PRESENT
from games.rules.refusals import NothingTyped, UnknownWord
from games.rules.state import Deal, Entry, Turn


class Places:
    layout = "places"

    def pool_filter(self, shortest: int, longest: int) -> dict[str, object]:
        return {"latitude__isnull": False, "longitude__isnull": False}

    def needs(self, lengths: str) -> str:
        return "a latitude and a longitude"

    def objection(self, boards: int, first_letter_given: bool) -> str | None:
        if boards > 1 or first_letter_given:
            return "Places are played on one board, with no letter given."
        return None

    def hand_sizes(self, boards: int) -> range:
        return range(1, 2)

    def board_length(self, answers: Sequence[Entry]) -> int:
        return 0

    def allows_hard_mode(self, deal: Deal) -> bool:
        return False

    def fixed_answer(self, deal: Deal) -> Entry | None:
        return None

    def clues(self, deal: Deal) -> list[str]:
        return [answer.clue for answer in deal.answers if answer.clue]

    def check(self, deal: Deal, key: str) -> None:
        if not key:
            raise NothingTyped

    def reply(self, deal: Deal, turns: Sequence[Turn], guess: Entry) -> tuple[str, ...]:
        answer = deal.answers[0]
        if guess.key == answer.key:
            return (str(Heading(0)),)
        if not (guess.place and answer.place):
            raise UnknownWord(guess.text)
        km = max(round(globe.distance_km(guess.place, answer.place)), 1)
        return (str(Heading(km, globe.direction(guess.place, answer.place))),)

    def remaining(self, deal: Deal, turns: Sequence[Turn]) -> int | None:
        return None

    def is_won(self, deal: Deal, turns: Sequence[Turn]) -> bool:
        return bool(turns) and turns[-1].guess == deal.answers[0].key

    def reveal(self, deal: Deal, turns: Sequence[Turn]) -> tuple[Entry, ...]:
        return deal.answers

    def share_rows(self, deal: Deal, turns: Sequence[Turn]) -> list[str]:
        """Draw each guess's closeness as a bar: a correct mark for 20%, a present one for 10%."""
        rows = []
        for heading in (Heading.restored(turn.replies[0]) for turn in turns):
            whole, rest = divmod(heading.closeness, 20)
            rows.append((CORRECT * whole + PRESENT * (rest >= 10)).ljust(5, ABSENT) + heading.arrow)
        return rows
