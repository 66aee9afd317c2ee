"""The usual layout: boards of tiles, and a keyboard."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import lettering, wording
from games.languages import GAP, Language
from games.models import Puzzle
from games.rules import phrases
from games.rules.alphabet import Alphabet
from games.rules.marks import ABSENT, STATES, best_marks, is_solved
from games.rules.phrases import Shape
from games.rules.refusals import Refusal, TooShort
from games.rules.state import Entry, Turn, marked_rows

KATAKANA = re.compile("[ァ-ヴ]")
MOST_SQUARE_TILES = 12
"""A longer row, like a phrase's, is drawn by long.css."""
MOST_TILES_ABREAST = 9
"""Such a row with more has no room beside it on a phone, for another board or a room's leaders."""

EmptyRow = tuple[tuple[str, bool, str], ...]
"""Each part of an unplayed row: its text, whether it is a tile, and any unusual capital."""

KeyMarks = tuple[str, ...]
"""A key's mark on each board. It is empty where the letter is untried or the board is solved."""


class Key(NamedTuple):
    """A key of the keyboard. It has one `state` or, if the boards differ, a small pip for each."""

    id: str
    letter: str
    drawn: str
    state: str = ""
    spoken: str = ""
    pips: tuple[str, ...] = ()


class Keyboard(NamedTuple):
    language: str
    rows: tuple[tuple[Key | None, ...], ...]
    folds: str
    alphabet: str
    """What letters.js needs to know, as JSON. It is empty if that script is not needed."""
    uses_input_method: bool


def draw(puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
    language = puzzle.language_rules
    is_long = puzzle.has_phrase or puzzle.length > MOST_SQUARE_TILES
    return {
        "boards": [_board(puzzle, turns, board) for board in range(puzzle.boards)],
        "is_long": is_long,
        "is_wide": is_long and puzzle.length > MOST_TILES_ABREAST,
        "shape": _spoken_shapes(puzzle),
        "fit": _fit(puzzle),
        "is_chart": _has_many_rows(language),
        "keyboard": _keyboard(language, _key_marks(puzzle, turns)),
        "too_short": wording.refusal(TooShort(puzzle.length), language.alphabet),
    }


def draw_last(puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
    before, after, last = _key_marks(puzzle, turns[:-1]), _key_marks(puzzle, turns), turns[-1]
    return {
        "rows": [_row(puzzle, board, len(turns) - 1, last) for board in _played_boards(last)],
        "keys": [
            _key(puzzle.language_rules, letter, marks)
            for letter, marks in after.items()
            if before.get(letter) != marks
        ],
    }


def draw_answers(puzzle: Puzzle, answers: Sequence[Entry]) -> dict[str, Any]:
    return {}


def plain_row(puzzle: Puzzle, turn: Turn) -> dict[str, Any]:
    marked = _marked_letters(puzzle.alphabet, turn, _played_boards(turn)[0])
    return {
        "guess": turn.text,
        "letters": [letter for letter, _mark in marked],
        "marks": [[STATES[mark] for mark in marks] for marks in turn.replies],
    }


def name(puzzle: Puzzle, word: Entry) -> str:
    return word.text


def names_language(puzzle: Puzzle) -> str:
    return puzzle.language_rules.tag


def explain(puzzle: Puzzle, refusal: Refusal, *, small_letters: bool = False) -> str:
    return wording.refusal(refusal, puzzle.language_rules.alphabet, small_letters=small_letters)


def speak(puzzle: Puzzle, turn: Turn) -> str:
    return ". ".join(_spoken(puzzle, turn, board) for board in _played_boards(turn))


def tiles_of(puzzle: Puzzle, turn: Turn, board: int) -> list[tuple[str, str]]:
    """Return each tile's letter, ready for a template, and its state."""
    alphabet = puzzle.alphabet
    marked = _marked_letters(alphabet, turn, board)
    return [(lettering.letter(letter, alphabet), STATES[mark]) for letter, mark in marked]


def empty_row(letters: Iterable[str], shape: Shape, alphabet: Alphabet) -> EmptyRow:
    tiles = ((letter, True, alphabet.unusual_upper(letter)) for letter in letters)
    return tuple(phrases.with_separators(tiles, shape, lambda sign: (sign, False, "")))


def _spoken_shapes(puzzle: Puzzle) -> str:
    """Return what a screen reader is told of the separators, or nothing if none is drawn."""
    told = [
        (f"{_board_name(board)}: " if puzzle.boards > 1 else "")
        + wording.shape(puzzle.length, shape)
        for board, shape in enumerate(puzzle.deal.shapes)
        if shape
    ]
    return " ".join([*told, _("Type only the letters.")]) if told else ""


def _played_boards(turn: Turn) -> list[int]:
    """Return the boards that marked this guess, which leaves out those already solved."""
    return [board for board, marks in enumerate(turn.replies) if marks]


def _has_many_rows(language: Language) -> bool:
    return len(language.keyboard) > 4


def _fit(puzzle: Puzzle) -> str:
    """Return the CSS class that fits the boards on a phone, if plain square tiles would not fit."""
    if puzzle.boards == 1 and puzzle.tries <= 8:
        return ""
    has_room_beside = puzzle.boards == 1 and puzzle.length <= 5 and not puzzle.has_phrase
    return "folded" if has_room_beside and _has_many_rows(puzzle.language_rules) else "dense"


def _key_marks(puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, KeyMarks]:
    boards = [marked_rows(turns, board) for board in range(puzzle.boards)]
    if puzzle.boards == 1:
        return {letter: (mark,) for letter, mark in best_marks(boards[0]).items()}
    solved = [bool(rows) and is_solved(rows[-1][1]) for rows in boards]
    best = [
        {} if is_done and not all(solved) else best_marks(rows)
        for rows, is_done in zip(boards, solved, strict=True)
    ]
    letters = {letter for turn in turns for letter in turn.guess}
    return {letter: tuple(marks.get(letter, "") for marks in best) for letter in sorted(letters)}


def _board(puzzle: Puzzle, turns: Sequence[Turn], board: int) -> dict[str, Any]:
    played = (turn for turn in turns if turn.replies[board])
    rows = [_row(puzzle, board, index, turn) for index, turn in enumerate(played)]
    given = puzzle.alphabet.written(puzzle.deal.given), *[""] * (puzzle.length - 1)
    return {
        "rows": rows,
        "empty_row": empty_row(given, puzzle.deal.shape(board), puzzle.alphabet),
        "empty_row_ids": [f"r{board}-{index}" for index in range(len(rows), puzzle.tries)],
    }


def _row(puzzle: Puzzle, board: int, index: int, turn: Turn) -> dict[str, Any]:
    """Return a played row. Among its `tiles`, a separator has no state."""
    tiles, shape = tiles_of(puzzle, turn, board), puzzle.deal.shape(board)
    return {
        "id": f"r{board}-{index}",
        "tiles": phrases.with_separators(tiles, shape, lambda sign: (sign, "")),
        "spoken": _spoken(puzzle, turn, board),
        "is_solved": is_solved(turn.replies[board]),
    }


def _spoken(puzzle: Puzzle, turn: Turn, board: int) -> str:
    marked, shape = _marked_letters(puzzle.alphabet, turn, board), puzzle.deal.shape(board)
    tiles = (f"{letter} {wording.spoken_mark(mark)}" for letter, mark in marked)
    spoken = ", ".join(phrases.with_separators(tiles, shape, wording.separator))
    return f"{_board_name(board)}: {spoken}" if len(turn.replies) > 1 else spoken


def _board_name(board: int) -> str:
    return _("Board %(number)d") % {"number": board + 1}


def _marked_letters(alphabet: Alphabet, turn: Turn, board: int) -> Iterable[tuple[str, str]]:
    """Pair each letter of a guess, as its tile shows it, with its mark.

    Tiles keep their accents, unless that spelling has another length (œ). Katakana is shown in
    hiragana, so that a tile looks like its key and like the other rows.
    """
    text = phrases.letters_only(turn.text)
    letters = alphabet.tiles(turn.guess, "" if KATAKANA.search(text) else text)
    return zip(letters, turn.replies[board], strict=True)


def _keyboard(language: Language, known: dict[str, KeyMarks]) -> Keyboard:
    return Keyboard(
        language=language.tag,
        rows=tuple(
            tuple(_key(language, letter, known.get(letter, ())) for letter in row)
            for row in language.keyboard
        ),
        folds=_folds(language),
        alphabet=_for_script(language),
        uses_input_method=language.uses_input_method,
    )


def _key(language: Language, letter: str, marks: KeyMarks) -> Key | None:
    """Return a letter's key, or None for a gap in the keyboard."""
    if letter == GAP:
        return None
    key_id = f"k{language.alphabet.letters.find(letter)}"
    text = language.alphabet.written(letter)
    drawn = lettering.letter(text, language.alphabet)
    if not marks:
        return Key(key_id, text, drawn)
    if len(marks) == 1 or set(marks) <= {ABSENT, ""}:
        mark = marks[0] or ABSENT
        return Key(key_id, text, drawn, STATES[mark], wording.spoken_mark(mark))
    spoken = ", ".join(
        f"{_board_name(board)} {wording.spoken_mark(mark)}"
        for board, mark in enumerate(marks)
        if mark
    )
    return Key(
        key_id, text, drawn, spoken=spoken, pips=tuple(STATES.get(mark, "") for mark in marks)
    )


@lru_cache(maxsize=64)
def _folds(language: Language) -> str:
    """List what may be typed and has no key of its own, as the c of ch may have none."""
    table, letters = language.alphabet.table, language.alphabet.letters
    return " ".join(
        form + plain
        for form, plain in table.items()
        if plain and (form != plain or form not in letters)
    )


@lru_cache(maxsize=64)
def _for_script(language: Language) -> str:
    needs = lettering.for_scripts(language.alphabet)
    return json.dumps(needs, ensure_ascii=False) if needs else ""
