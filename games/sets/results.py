"""How a class is getting on: each pupil's result on each word, and what those add up to."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from difflib import SequenceMatcher
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import islice
from operator import ne
from typing import Any, NamedTuple

from django.db.models import Aggregate, Count, Q, Sum, TextField
from django.utils import timezone

from games.models import Game
from games.nicknames import spelling
from games.rules.referee import Outcome
from games.rules.state import Turn
from games.sets.models import Hint, Pupil, SetWord, WordSet

STUCK_AFTER = timedelta(minutes=3)
NEAR_MISSES_SHOWN = 3
LIKENESS = 0.6
"""A wrong guess this similar to the word is a near miss. By difflib's ratio, COT to CAT is 0.67."""


class State(StrEnum):
    NOT_BEGUN = "not-begun"
    TRYING = "trying"
    STUCK = "stuck"
    """Unfinished after half of the tries, a hint, or `STUCK_AFTER`."""
    MISSED = "missed"
    SOLVED = "solved"


class GoResult(NamedTuple):
    """How one go, a pupil's first or second game of a word, stands."""

    state: State = State.NOT_BEGUN
    tries: int = 0
    hints: int = 0


NOT_BEGUN = GoResult()
_FINISHED = {Outcome.WON.value: State.SOLVED, Outcome.LOST.value: State.MISSED}


class WordResult(NamedTuple):
    """One pupil's result on one word: a cell of the table."""

    first: GoResult = NOT_BEGUN
    second: GoResult = NOT_BEGUN

    @property
    def hints(self) -> int:
        return self.first.hints + self.second.hints

    @property
    def is_stuck(self) -> bool:
        return State.STUCK in (self.first.state, self.second.state)


# A large set has 40,000 results but few distinct ones, so equal results share one object.
_result = lru_cache(4096)(WordResult)


@dataclass
class Totals:
    """A row or a column of results, added up. A second go does not undo a miss."""

    results: list[WordResult]

    def __post_init__(self) -> None:
        self.counts = Counter(self.results)
        self.solved = self.missed = self.stuck = self.hints = self.tries = 0
        for result, count in self.counts.items():
            if result.first.state == State.SOLVED:
                self.solved += count
                self.tries += count * result.first.tries
            elif result.first.state == State.MISSED:
                self.missed += count
            elif result.first.state == State.STUCK:
                self.stuck += count
            self.hints += count * result.hints

    @property
    def average_tries(self) -> float:
        """The average number of tries in the words that were solved."""
        return self.tries / (self.solved or 1)


@dataclass
class PupilRow(Totals):
    pupil: Pupil
    words: list[SetWord]

    @cached_property
    def stuck_on(self) -> list[SetWord]:
        """The words that the pupil is stuck on, except those removed from the set."""
        stuck = {result for result in self.counts if result.is_stuck}
        pairs = zip(self.words, self.results, strict=True) if stuck else []
        return [word for word, result in pairs if result in stuck and not word.is_removed]


@dataclass
class WordColumn(Totals):
    word: SetWord

    @property
    def is_tried(self) -> bool:
        return any(result.first != NOT_BEGUN for result in self.counts)

    @property
    def hardness(self) -> tuple[float, float, int]:
        failed = self.missed + self.stuck
        return failed / (failed + self.solved or 1), self.average_tries, self.hints


class Listed(Aggregate):
    """Joins a column's values with commas. From 6.0, Django has this as StringAgg."""

    function = "STRING_AGG"
    template = "%(function)s(CAST(%(expressions)s AS TEXT), ',')"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


class ClassResults:
    """Every pupil's result on every word, or only one `pupil`'s. It takes five queries."""

    def __init__(self, word_set: WordSet, pupil: Pupil | None = None) -> None:
        self.words = list(word_set.words.select_related("puzzle"))
        pupils = [pupil] if pupil else in_order(word_set)
        goes = _goes(pupils)
        puzzles = [(word.puzzle_id, word.second_puzzle_id) for word in self.words]
        self.rows = [
            PupilRow(_results(goes[each.player_id], puzzles), each, self.words) for each in pupils
        ]

    def needing_help(self) -> list[PupilRow]:
        """Return the pupils who are locked out or stuck, then those who have missed most."""
        rows = [row for row in self.rows if row.pupil.is_locked or row.stuck_on or row.missed]
        return sorted(
            rows,
            key=lambda row: (row.pupil.is_locked, bool(row.stuck_on), row.missed, row.hints),
            reverse=True,
        )

    def hardest(self) -> list[WordColumn]:
        """The words that someone has tried, by the share who missed them or are stuck."""
        results = zip(*(row.results for row in self.rows), strict=True)
        columns = map(WordColumn, map(list, results), self.words)
        tried = [each for each in columns if each.is_tried]
        return sorted(tried, key=lambda column: column.hardness, reverse=True)


def in_order(word_set: WordSet) -> list[Pupil]:
    return sorted(
        word_set.pupils.all(), key=lambda pupil: (spelling(pupil.name).letters, pupil.number)
    )


def near_misses(words: list[SetWord]) -> dict[int, list[tuple[str, int]]]:
    """Map each word's id to its commonest near misses, and how many pupils made each."""
    word_ids = {pk: word.pk for word in words for pk in (word.puzzle_id, word.second_puzzle_id)}
    made: dict[int, dict[str, set[int]]] = {word.pk: defaultdict(set) for word in words}
    games = Game.objects.filter(puzzle__in=word_ids).exclude(outcome=Outcome.WON, turn_count=1)
    texts = {}
    for player, puzzle, turns in games.values_list("player", "puzzle", "turns").iterator():
        for guess, _replies, text in map(Turn.restored, turns):
            made[word_ids[puzzle]][guess].add(player)
            texts[guess] = text
    return {
        word.pk: [
            (texts[guess], len(made[word.pk][guess]))
            for guess in _nearest(word.entry.key, made[word.pk])
        ]
        for word in words
    }


def version(word_set: WordSet) -> str:
    """Return a hash that changes whenever the results do, and is far cheaper to work out."""
    games = word_set.games().aggregate(
        Count("pk"), Sum("turn_count"), overdue=Count("pk", filter=_overdue())
    )
    parts = [
        games,
        word_set.hints().count(),
        list(word_set.words.values_list("pk", "is_removed")),
        [(pupil.pk, pupil.label, pupil.is_locked) for pupil in word_set.pupils.order_by("pk")],
    ]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _overdue() -> Q:
    return Q(outcome=Outcome.PLAYING, started_at__lt=timezone.now() - STUCK_AFTER)


def _goes(pupils: list[Pupil]) -> dict[int, dict[int, GoResult]]:
    """Return the pupils' goes, keyed by the player's id and then by the puzzle's."""
    goes: dict[int, dict[int, GoResult]] = {pupil.player_id: {} for pupil in pupils}
    games = Game.objects.filter(player__in=list(goes))
    # Grouped, since fetching 40,000 rows would take longer than all the rest.
    alike = games.finished().values_list("player", "outcome", "turn_count")
    for player, outcome, tries, puzzles in alike.annotate(puzzles=Listed("puzzle")):
        go = GoResult(_FINISHED[outcome], tries)
        goes[player] |= dict.fromkeys(map(int, puzzles.split(",")), go)
    unfinished = games.unfinished().annotate(is_overdue=_overdue())
    for player, puzzle, tries, allowed, is_overdue in unfinished.values_list(
        "player", "puzzle", "turn_count", "puzzle__tries", "is_overdue"
    ):
        is_stuck = is_overdue or 2 * tries >= allowed
        goes[player][puzzle] = GoResult(State.STUCK if is_stuck else State.TRYING, tries)
    hints = Hint.objects.filter(pupil__in=pupils).values_list("pupil__player", "puzzle")
    for (player, puzzle), count in Counter(hints).items():
        state, tries, _hints = goes[player].get(puzzle, NOT_BEGUN)
        is_over = state in _FINISHED.values()
        goes[player][puzzle] = GoResult(state if is_over else State.STUCK, tries, count)
    return goes


def _results(goes: dict[int, GoResult], puzzles: list[tuple[int, int]]) -> list[WordResult]:
    return [
        _result(goes.get(first, NOT_BEGUN), goes.get(second, NOT_BEGUN))
        for first, second in puzzles
    ]


def _nearest(answer: str, made: dict[str, set[int]]) -> list[str]:
    """Return the near misses among the guesses: commonest first, then fewest letters wrong."""
    likeness = SequenceMatcher(b=answer)
    least = min(LIKENESS, (len(answer) - 1) / len(answer))  # one wrong letter is always near

    def is_near(guess: str) -> bool:
        likeness.set_seq1(guess)
        return guess != answer and likeness.quick_ratio() >= least and likeness.ratio() >= least

    ranked = sorted(made, key=lambda guess: (-len(made[guess]), sum(map(ne, guess, answer)), guess))
    return list(islice(filter(is_near, ranked), NEAR_MISSES_SHOWN))
