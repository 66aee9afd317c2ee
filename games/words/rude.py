"""The guesses that a family-safe site refuses."""

from games import decency
from games.models import Puzzle
from games.models.site import current_site
from games.rules import phrases
from games.words.lexicon import lexicon


def is_refused(puzzle: Puzzle, key: str) -> bool:
    """Whether the guess is refused as rude. It ignores the answers, so it cannot reveal them.

    Letters that are not a listed word are checked as free text, since some boards take any letters.
    """
    is_family_safe = puzzle.is_always_family_safe or current_site().family_safe
    if not is_family_safe or len(key) != puzzle.length:
        return False
    if decency.is_rude_word(key, puzzle.language):
        return True
    alphabet = puzzle.alphabet
    as_drawn = (
        phrases.written(alphabet.tiles(key), shape) for shape in puzzle.deal.shapes if shape
    )
    if any(decency.is_rude(text, puzzle.language) for text in as_drawn):
        return True
    is_listed = any(key in shelf.texts for shelf in lexicon(puzzle.word_list_id, len(key)).shelves)
    return not is_listed and decency.is_rude(alphabet.written(key), puzzle.language)
