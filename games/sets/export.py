"""A set's results, for a spreadsheet."""

from collections.abc import Iterator

from games.rules.state import Turn
from games.sets.models import WordSet
from games.sets.report import Go, Report
from games.words import spreadsheet

_GO = ["result", "tries", "hints", "guesses"]
COLUMNS = ["pupil", "word", *_GO, *(f"second_{name}" for name in _GO)]


def results_csv(word_set: WordSet) -> str:
    """A row for each pupil and word. It has no PINs."""
    return spreadsheet.write(COLUMNS, _rows(word_set))


def _rows(word_set: WordSet) -> Iterator[list[object]]:
    report = Report(word_set)
    guesses = {
        (player, puzzle): " ".join(Turn.restored(turn).text for turn in turns)
        for player, puzzle, turns in word_set.games().values_list("player", "puzzle", "turns")
    }
    words = [(word.entry.text, word) for word in report.words]
    for row in report.rows:
        name, player = row.pupil.label, row.pupil.player_id
        for (text, word), (first, second) in zip(words, row.results, strict=True):
            cells = _cells(first, guesses.get((player, word.puzzle_id), ""))
            if second == Go():
                cells += [""] * len(_GO)
            else:
                cells += _cells(second, guesses.get((player, word.second_puzzle_id), ""))
            yield [name, text, *cells]


def _cells(go: Go, guesses: str) -> list[object]:
    return [go.state.replace("-", " "), go.tries, go.hints, guesses]
