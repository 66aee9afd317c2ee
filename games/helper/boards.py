"""The game that the helper was opened from: its address, and the player's rows in it."""

import re
from dataclasses import dataclass
from datetime import date

from django.urls import reverse

from games.helper import suggestions
from games.models import Edition, Game, Puzzle
from games.rules import clues
from games.rules.alphabet import Alphabet
from games.rules.marks import is_solved
from games.rules.state import Turn


@dataclass(frozen=True)
class Board:
    """One board's guesses, as the lines that the player would have typed."""

    number: int
    lines: list[str]
    is_solved: bool


def helper_url(puzzle: Puzzle) -> str | None:
    """Return the address of the helper for a puzzle's game, or None if it has no helper.

    The address names the puzzle and not its rows, so a guess does not put it out of date.
    """
    edition = puzzle.edition
    if edition is None or puzzle.has_phrase or not suggestions.is_offered(edition):
        return None
    if not edition.min_length <= puzzle.length <= edition.max_length:  # practice has other lengths
        return None
    game = str(puzzle.date or puzzle.code)
    return reverse("helper", query={"edition": edition.slug, "length": puzzle.length, "game": game})


def named_puzzle(edition: Edition, name: str) -> Puzzle | None:
    """Return a stand-in, with no answers, for the puzzle that a date or a practice code names."""
    if re.fullmatch(edition.practice_code(r"[0-9]{1,2}-[0-9a-f]{12}"), name):
        return Puzzle(edition=edition, code=name)
    try:
        return Puzzle(edition=edition, date=date.fromisoformat(name))
    except ValueError:
        return None


def boards_of(player_id: int | None, puzzle: Puzzle, length: int) -> list[Board]:
    """Return the boards of the player's game, if they have guessed. Only the turns are read."""
    games = Game.objects.filter(
        player=player_id,
        puzzle__edition=puzzle.edition,
        puzzle__date=puzzle.date,
        puzzle__code=puzzle.code,
        puzzle__length=length,
    )
    turns = [Turn.restored(turn) for turn in games.values_list("turns", flat=True).first() or []]
    if not (turns and puzzle.edition):
        return []
    alphabet = puzzle.edition.word_list.alphabet
    return [_board(turns, index, alphabet) for index in range(len(turns[0].replies))]


def _board(turns: list[Turn], index: int, alphabet: Alphabet) -> Board:
    played = [turn for turn in turns if turn.replies[index]]
    lines = [
        clues.write(alphabet.tiles(turn.guess, turn.text), turn.replies[index]) for turn in played
    ]
    return Board(index + 1, lines, is_solved(played[-1].replies[index]))
