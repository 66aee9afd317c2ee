"""How far a pupil has come, and which word is theirs to play next."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games.models import Game
from games.rules.referee import Outcome
from games.sets.models import Pupil, SetWord, WordSet


class Go(NamedTuple):
    """One pupil's first or second go at one word."""

    word_id: int
    code: str
    """The code of its puzzle."""
    outcome: str
    """Empty before their first guess."""
    is_begun: bool
    game_id: int

    @property
    def is_over(self) -> bool:
        return self.outcome in (Outcome.WON, Outcome.LOST)


class Position(NamedTuple):
    """Where a word comes in the pupil's order, as in "3 of 10"."""

    number: int
    total: int
    is_second_go: bool


@dataclass(frozen=True)
class Progress:
    """A pupil's first and second goes, each in the order of play: finished, begun, the rest."""

    first: list[Go]
    second: list[Go]
    """The second goes, at the words that they missed."""
    has_second_go: bool

    @property
    def next(self) -> Go | None:
        goes = [*self.first, *self.second] if self.has_second_go else self.first
        waiting = [go for go in goes if not go.is_over]
        return min(waiting, key=lambda go: not go.is_begun, default=None)

    def position(self, code: str) -> Position | None:
        """Where this puzzle comes, or None if the pupil may not see it now.

        A missed word's first board shows its answer, so it is put away during the second go.
        """
        hidden = {go.word_id for go in self.second if self.has_second_go and not go.is_over}
        for goes in (self.first, self.second):
            for number, go in enumerate(goes, 1):
                is_hidden = goes is self.first and go.word_id in hidden
                if go.code == code and not is_hidden and (go.is_begun or go == self.next):
                    return Position(number, len(goes), is_second_go=goes is self.second)
        return None


def of(pupil: Pupil) -> Progress:
    """Load a pupil's progress, in three queries."""
    games = Game.objects.filter(player=pupil.player_id).values_list("puzzle__code", "outcome", "pk")
    played = {code: (outcome, pk) for code, outcome, pk in games}
    begun = {*played, *pupil.hints.values_list("puzzle__code", flat=True)}

    def go(word_id: int, code: str) -> Go:
        outcome, game_id = played.get(code, ("", 0))
        return Go(word_id, code, outcome, code in begun, game_id)

    words = SetWord.objects.filter(word_set=pupil.word_set_id)
    rows = list(words.values_list("pk", "is_removed", "puzzle__code", "second_puzzle__code"))
    if pupil.word_set.is_shuffled:
        rows.sort(key=lambda row: shuffle_key(pupil.word_set, pupil.pk, row[0]))
    first, second = [], []
    for word_id, is_removed, *codes in rows:
        first_go, second_go = (go(word_id, str(code)) for code in codes)
        if first_go.is_begun or not is_removed:
            first.append(first_go)
        if second_go.is_begun or (first_go.outcome == Outcome.LOST and not is_removed):
            second.append(second_go)
    return Progress(_as_played(first), _as_played(second), pupil.has_second_go)


def shuffle_key(word_set: WordSet, pupil_id: int | None, word_id: int) -> bytes:
    """Return a word's sort key in a pupil's own order. Adding a word reorders no others."""
    return hashlib.sha256(f"{word_set.code}:{pupil_id}:{word_id}".encode()).digest()


def _as_played(goes: Iterable[Go]) -> list[Go]:
    return sorted(goes, key=lambda go: (not go.is_over, not go.is_begun, go.game_id))


def start_second_go(pupil: Pupil) -> None:
    """Open the second goes, if the pupil has been through the set and missed a word."""
    progress = of(pupil)
    if progress.second and progress.next is None:
        Pupil.objects.filter(pk=pupil.pk).update(has_second_go=True)
