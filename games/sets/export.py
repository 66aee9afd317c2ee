"""A set's results, for a spreadsheet."""

import re
from collections.abc import Iterator

from games.rules.state import Turn
from games.sets.models import WordSet
from games.sets.results import ClassResults, GoResult
from games.words import spreadsheet

_GO_COLUMNS = ["result", "tries", "hints", "guesses"]
COLUMNS = ["pupil", "word", *_GO_COLUMNS, *(f"second_{name}" for name in _GO_COLUMNS)]


def file_name(word_set: WordSet) -> str:
    """The set's name, without the characters that a file system would refuse or act on."""
    name = " ".join(re.split(r'[\s\\/:*?"<>|]+', word_set.name)).strip(" .")
    return f"{name or 'results'}.csv"


def results_csv(word_set: WordSet) -> str:
    """Return a CSV row for each pupil and word, and for a removed word if they had begun it."""
    return spreadsheet.write(COLUMNS, _rows(word_set))


def _rows(word_set: WordSet) -> Iterator[list[object]]:
    results = ClassResults(word_set)
    guesses = {
        (player, puzzle): _joined([Turn.restored(turn).text for turn in turns])
        for player, puzzle, turns in word_set.games().values_list("player", "puzzle", "turns")
    }
    words = [(word.entry.text, word) for word in results.words]
    for row in results.rows:
        name, player = row.pupil.label, row.pupil.player_id
        for (text, word), (first, second) in zip(words, row.results, strict=True):
            if word.is_removed and first == second == GoResult():
                continue
            cells = _cells(first, guesses.get((player, word.puzzle_id), ""))
            if second == GoResult():
                cells += [""] * len(_GO_COLUMNS)
            else:
                cells += _cells(second, guesses.get((player, word.second_puzzle_id), ""))
            yield [name, text, *cells]


def _joined(guesses: list[str]) -> str:
    return (", " if any(" " in guess for guess in guesses) else " ").join(guesses)


def _cells(go: GoResult, guesses: str) -> list[object]:
    return [go.state.replace("-", " "), go.tries, go.hints, guesses]
