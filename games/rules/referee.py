"""Takes a turn, in any mode."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from games.rules import hard_mode
from games.rules.modes import MODES
from games.rules.refusals import AlreadyTried, UnknownWord
from games.rules.state import Deal, Entry, Turn, marked_rows

LookUp = Callable[[str], Entry | None]


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


def find_word(deal: Deal, key: str, look_up: LookUp) -> Entry:
    """Return the word for `key`, or raise a Refusal.

    A puzzle's own answers are accepted, as the puzzle spells them, even if its list lacks them.
    """
    MODES[deal.mode].check(deal, key)
    word = next((answer for answer in deal.answers if answer.key == key), None) or look_up(key)
    if word is None:
        raise UnknownWord(key)
    if word.key != key:  # `key` is another name for that word
        MODES[deal.mode].check(deal, word.key)
    return word


def take_turn(deal: Deal, turns: Sequence[Turn], word: Entry, *, hard: bool) -> Turn:
    if any(turn.guess == word.key for turn in turns):
        raise AlreadyTried(word.text)
    if hard:
        hard_mode.check(word.key, marked_rows(turns, board=0))
    return Turn(word.key, MODES[deal.mode].reply(deal, turns, word), word.text)


def outcome(deal: Deal, turns: Sequence[Turn]) -> Outcome:
    if MODES[deal.mode].is_won(deal, turns):
        return Outcome.WON
    return Outcome.LOST if len(turns) >= deal.tries else Outcome.PLAYING
