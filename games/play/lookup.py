"""Finds the word that a player typed: in the puzzle's list or, in a mode of places, by name."""

from collections.abc import Callable
from functools import partial

from games.models import Puzzle
from games.play.gazetteer import find_place
from games.rules import phrases, referee
from games.rules.modes import MODES
from games.rules.refusals import RudeWord, UnknownWord
from games.rules.state import Entry
from games.words import rude
from games.words.lexicon import lexicon


def playable_word(puzzle: Puzzle, typed: str) -> Entry:
    """Like `find_word`, but a family-safe site refuses a rude word, unless it is an answer."""
    if puzzle.length:  # a board with no tiles takes only the names in its list
        key = puzzle.alphabet.fold(typed)
        is_answer = any(answer.key == key for answer in puzzle.deal.answers)
        if not is_answer and rude.is_refused(puzzle, key):
            raise RudeWord
    return find_word(puzzle, typed)


def find_word(puzzle: Puzzle, typed: str) -> Entry:
    """Return the word that was typed. Raises a Refusal if this puzzle does not accept it."""
    return _FINDERS[MODES[puzzle.mode].layout](puzzle, typed)


def _find_spelt_word(puzzle: Puzzle, typed: str) -> Entry:
    def look_up(key: str) -> Entry | None:
        return lexicon(puzzle.word_list_id, len(key)).look_up(key)

    alphabet = puzzle.alphabet
    key = alphabet.fold(typed)
    if puzzle.has_phrase:
        return referee.find_word(puzzle.deal, key, partial(_any_phrase, puzzle))
    try:
        return referee.find_word(puzzle.deal, key, look_up)
    except UnknownWord:
        if not puzzle.any_spelling or lexicon(puzzle.word_list_id, len(key)).blocks(key):
            raise
        return Entry(key, alphabet.spell(key))


def _any_phrase(puzzle: Puzzle, key: str) -> Entry:
    """Take any letters as a phrase, unless the list blocks them or a word that they make."""
    shapes = puzzle.deal.shapes
    for word in [key, *(word for shape in shapes for word in phrases.words(key, shape))]:
        if lexicon(puzzle.word_list_id, len(word)).blocks(word):
            raise UnknownWord(word)
    tiles = puzzle.alphabet.tiles(key, puzzle.alphabet.spell(key))
    return Entry(key, phrases.written(tiles, shapes[0]))


_FINDERS: dict[str, Callable[[Puzzle, str], Entry]] = {
    "tiles": _find_spelt_word,
    "places": find_place,
}
"""The function that finds a typed word, for each layout."""
