"""Caches a solver for each list, length and given letter, until the list changes."""

from typing import NamedTuple

from games import cache, decency
from games.models import Puzzle, Role, Word, WordList
from games.models.site import current_site
from games.solver.analysis import Move, Solver
from games.solver.vocabulary import Known, Vocabulary

MOST_BYTES = 24_000_000
OVERHEAD_BYTES = 2000
"""The objects around a solver's arrays, so that tiny lists count for something too."""
FAMILIAR_ZIPF = 3.0
"""Once in a million words. People know a word that is this frequent, or is an answer."""

Versions = tuple[bool, tuple[tuple[int, int], ...]]
"""Whether the site is family-safe, and each list's id and version."""


class CachedSolver(NamedTuple):
    versions: Versions
    solver: Solver

    def weight(self) -> int:
        """Return its size in bytes, capped so that even the largest fits in the cache alone."""
        return min(self.solver.vocabulary.nbytes + OVERHEAD_BYTES, MOST_BYTES)


def solver_for(word_list: WordList, length: int, given: str = "") -> Solver:
    """Return a solver for the list's words, at least as recent as `word_list` itself."""
    if _build(word_list, length, given).versions != versions_of(word_list):
        cache.discard(_build, word_list, length, given)
    return _build(word_list, length, given).solver


@cache.cached(MOST_BYTES, cache.DAY_SECONDS, weigh=CachedSolver.weight)
def _build(word_list: WordList, length: int, given: str) -> CachedSolver:
    solver = Solver(Vocabulary.of(_words(word_list, length, given), length))
    return CachedSolver(versions_of(word_list), solver)


def _game_key(
    word_list: WordList, puzzle: Puzzle, answer: str, *, hard: bool
) -> tuple[object, ...]:
    return puzzle.pk, hard, versions_of(word_list)


@cache.cached(size=1024, seconds=cache.DAY_SECONDS, key=_game_key)
def solvers_game(word_list: WordList, puzzle: Puzzle, answer: str, *, hard: bool) -> list[Move]:
    """Return the solver's own game, which is the same for all of a puzzle's players."""
    solver = solver_for(word_list, puzzle.length, puzzle.deal.given)
    return solver.play(answer, puzzle.tries, hard=hard)


def lists_of(word_list: WordList) -> list[WordList]:
    """Return the lists whose words this one accepts. It comes last, so that it overrides."""
    return [word_list.also_accepts, word_list] if word_list.also_accepts else [word_list]


def versions_of(word_list: WordList) -> Versions:
    lists = tuple((each.pk, each.version) for each in lists_of(word_list))
    return current_site().family_safe, lists


def _words(own: WordList, length: int, given: str) -> list[Known]:
    """Return the words that the solver knows, the most common first."""
    known: dict[str, Known] = {}
    frequencies: dict[str, float] = {}
    is_family_safe, is_phrase = current_site().family_safe, own.alphabet.is_phrase
    for each in lists_of(own):
        is_own = each.pk == own.pk
        would_leak = own.is_public and not each.is_public
        words = Word.objects.filter(word_list=each, length=length, stands_for="")
        if given:
            words = words.filter(key__startswith=given)
        rows = words.values_list("key", "text", "role", "is_suggested", "frequency")
        for key, text, role, is_suggested, frequency in rows.iterator(chunk_size=5000):
            if is_phrase(text):  # the board has shown that its answer is none
                continue
            is_refused = is_family_safe and decency.is_rude_word(key, own.language)
            may_name = is_suggested and role != Role.BLOCKED and not (would_leak or is_refused)
            frequencies[key] = frequency or frequencies.get(key, 0)
            is_familiar = role == Role.ANSWER or frequencies[key] >= FAMILIAR_ZIPF
            known[key] = Known(key, is_own and role == Role.ANSWER, may_name, is_familiar)
    return [known[key] for key in sorted(sorted(known), key=frequencies.__getitem__, reverse=True)]
