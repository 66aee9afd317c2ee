"""Draws a match's words, with no regard to the schedule."""

import secrets
from collections.abc import Iterable

from django.db.models import QuerySet

from games import decency
from games.models import Edition, Puzzle
from games.models.codes import new_code
from games.rooms.models import Room
from games.sets.models import WordSet


def editions() -> QuerySet[Edition]:
    """The editions that a room can play: those with one board of letters and a public list."""
    return Edition.objects.filter(
        is_active=True, mode="letters", boards=1, word_list__is_public=True
    )


def count(source: Edition | WordSet) -> int:
    return source.current_words().count() if isinstance(source, WordSet) else len(_keys_of(source))


def _keys_of(edition: Edition) -> list[str]:
    """The edition's answers without the rude ones, since a room may be shown to a class."""
    language, alphabet = edition.word_list.language, edition.word_list.alphabet
    return [
        key
        for key, text in edition.pool().values_list("key", "text")
        if not decency.is_rude_word(key, language)
        and not (alphabet.is_phrase(text) and decency.is_rude(text, language))
    ]


def draw(room: Room) -> list[Puzzle]:
    """Unsaved puzzles with different words: one for each round, if there are that many."""
    earlier = Puzzle.objects.filter(round__room=room).order_by("pk")
    played = [puzzle.deal.answers[0] for puzzle in earlier]
    if room.word_set:
        puzzles = _from_set(room.word_set, room.round_count, [word.text for word in played])
    elif edition := editions().filter(pk=room.edition_id or 0).first():
        keys = _choose(_keys_of(edition), room.round_count, [word.key for word in played])
        entries = edition.word_list.words.entries(keys)
        puzzles = [Puzzle(**edition.puzzle_fields([entry])) for entry in entries]
    else:
        return []
    for puzzle in puzzles:
        puzzle.pk, puzzle.code = None, new_code()
        puzzle.source, puzzle.is_started = Puzzle.Source.ROOM, True
    return puzzles


def _from_set(word_set: WordSet, wanted: int, played: list[str]) -> list[Puzzle]:
    """The set's own puzzles, to be saved as copies. Two may have one key: were and we're."""
    puzzles = {word.entry.text: word.puzzle for word in word_set.current_words()}
    return [puzzles[text] for text in _choose(puzzles, wanted, played)]


def _choose(words: Iterable[str], wanted: int, played: list[str]) -> list[str]:
    """Choose words at random, from those that the room has had least often."""
    shuffled = list(words)
    secrets.SystemRandom().shuffle(shuffled)
    return sorted(shuffled, key=played.count)[:wanted]
