"""Writes a list as CSV that imports back unchanged."""

from games.models import WordList
from games.words import spreadsheet
from games.words.store import read_rows

COLUMNS = [
    "word",
    "role",
    "clue",
    "frequency",
    "suggested",
    "latitude",
    "longitude",
    "stands_for",
    "definition",
]


def as_csv(word_list: WordList) -> str:
    alphabet = word_list.alphabet
    rows = sorted(read_rows(word_list).values(), key=lambda row: alphabet.rank(row.key))
    cells = (
        (
            row.text,
            row.role,
            row.clue,
            row.frequency or "",
            "yes" if row.is_suggested else "no",
            row.latitude,
            row.longitude,
            alphabet.written(row.stands_for),
            row.definition,
        )
        for row in rows
    )
    return spreadsheet.write(COLUMNS, cells)
