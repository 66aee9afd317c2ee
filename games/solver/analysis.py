"""Plays a word, and judges someone else's play of it."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.marks import is_solved, mark
from games.solver import scores
from games.solver.position import PAIRS, Choice, Position
from games.solver.vocabulary import Vocabulary

OPENING_PAIRS = 10 * PAIRS
"""The first guess is chosen once and kept, so it is given a wider search."""
FEW = 12


class Move(NamedTuple):
    guess: str | None
    """None if the word may not be suggested to players."""
    marks: str
    left: int

    @property
    def is_win(self) -> bool:
        return is_solved(self.marks)


class Judgement(NamedTuple):
    """How good one guess was. `before` and `after` count the possible answers."""

    before: int
    after: int
    left: tuple[str, ...]
    """The answers still possible, if they are few, without those that may not be suggested."""
    better: str | None
    """The best familiar guess, if it beats the one played and may be suggested."""
    skill: int
    luck: int
    lost_to_rare_word: bool = False
    """It is as good as the best guess, but a word that few know would have done better."""


class Solver:
    """Plays and judges games on one vocabulary. It never changes, so threads can share it."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        start = Position.first(vocabulary, tries=2)
        self._opener = start.choose(OPENING_PAIRS) if len(start.field) > 2 else None

    def play(self, answer: str, tries: int, *, hard: bool = False) -> list[Move]:
        """Play the solver's own game, until it finds the answer or runs out of tries."""
        position = self._start(answer, tries, hard)
        vocabulary, moves = position.vocabulary, list[Move]()
        while position.tries_left and not (moves and moves[-1].is_win):
            best = self._choose(position, is_first=not moves).best
            guess = vocabulary.key(best)
            marks = mark(answer, guess)
            position = position.after(guess, marks)
            named = guess if vocabulary.is_suggested[best] else None
            moves.append(Move(named, marks, len(position.field)))
        return moves

    def judge(
        self, answer: str, guesses: Sequence[str], tries: int, *, hard: bool = False
    ) -> list[Judgement]:
        position = self._start(answer, tries, hard)
        vocabulary, judgements = position.vocabulary, list[Judgement]()
        for guess in guesses:
            choice = self._choose(position, is_first=not judgements)
            best, cheapest = choice.familiar, choice.cheapest
            marks = mark(answer, guess)
            skill = scores.skill(position, guess, vocabulary.key(best))
            is_named = skill < scores.TOP and vocabulary.is_suggested[best]
            lost_to_rare_word = skill == scores.TOP and (
                scores.skill(position, guess, vocabulary.key(cheapest)) < scores.TOP
            )
            following = position.after(guess, marks)
            judgements.append(
                Judgement(
                    before=len(position.field),
                    after=len(following.field),
                    left=_few(following, answer),
                    better=vocabulary.key(best) if is_named else None,
                    skill=skill,
                    luck=scores.luck(position, guess, marks),
                    lost_to_rare_word=lost_to_rare_word,
                )
            )
            position = following
        return judgements

    def _start(self, answer: str, tries: int, hard: bool) -> Position:
        return Position.first(self.vocabulary.with_answer(answer), tries, hard=hard)

    def _choose(self, position: Position, *, is_first: bool) -> Choice:
        if is_first and position.tries_left > 1 and self._opener is not None:
            return self._opener
        return position.choose()


def _few(position: Position, answer: str) -> tuple[str, ...]:
    if len(position.field) > FEW:
        return ()
    vocabulary = position.vocabulary
    keys = {vocabulary.key(word): vocabulary.is_suggested[word] for word in position.field}
    return tuple(key for key, is_suggested in keys.items() if is_suggested or key == answer)
