"""Splits text into cells: CSV, TSV, or a list that someone typed."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from games.rules.alphabet import Alphabet
from games.words.files import names
from games.words.files.table import SAMPLE, Line, Table, check_rows
from games.words.spelling import is_word

# Of those that fit equally well the first is taken, since the later ones also occur in clues.
SEPARATORS = ["\t", ";", "|", ",", "、", "，", " - ", " – ", " — ", ":", "="]
MAX_LINES_IN_A_CELL = 50

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_BULLET = re.compile(r"\s*(?:\d+[.)](?!\d)\s*|[-*–]\s+|[•·▪◦\uf0b7]\s*)(?=\w)")


def read(text: str, alphabet: Alphabet) -> Table:
    # Spreadsheets may pad a file with empty rows down to the end of the sheet.
    used = text.rstrip(" \t\r\n,;")
    check_rows(max(used.count("\n"), used.count("\r")) + 1)
    lines = io.StringIO(text, newline="").readlines()
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        lines[0], separator = "", hint[1]
    else:
        lines = _without_bullets(lines)
        separator = max(SEPARATORS, key=lambda each: _fit(lines, each, alphabet))
    if len(lines) < SAMPLE:
        check_rows(used.count(separator) + 1)  # a list on a few long lines
    return Table(list(_split(lines, separator)), separator if separator != "\t" else "")


def unpack(table: Table, alphabet: Alphabet) -> Table:
    """A spreadsheet that expects another separator puts each whole line in its first cell."""
    sample = table.lines[:SAMPLE]
    packed = [line for line in sample if re.search("[,;\t]", line.cells[0])]
    if table.names or 2 * len(packed) <= len(sample) or any(any(s.cells[1:]) for s in sample):
        return table
    rows = {line.number: ";".join(line.filled).replace("\n", " ") for line in table.lines}
    inner = read("\n".join(rows.get(number + 1, "") for number in range(max(rows))), alphabet)
    return Table(inner.lines, inner.separator, sheet=table.sheet)


def _without_bullets(lines: list[str]) -> list[str]:
    sample = list(islice(filter(str.strip, lines), SAMPLE))
    if 2 * sum(bool(_BULLET.match(line)) for line in sample) <= len(sample):
        return lines
    return [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in lines]


def _fit(lines: list[str], separator: str, alphabet: Alphabet) -> tuple[bool, int]:
    """Whether this separator reveals a header, and how many words it sets free."""
    sample = [line[:2000] for line in islice(filter(str.strip, lines), SAMPLE)]
    has_header, freed, whole = False, 0, 0
    for line in _split(sample, separator):
        cells = line.cells[:20]
        if len(cells) > 1:
            meanings = set(map(names.column, cells)) - {None}
            has_header |= len(meanings) > 1 and line.number <= 10
            words = [is_word(cell, alphabet) for cell in cells]
            freed += any(words) + (words[0] or cells[0].isdigit())
        else:
            whole += 1
    # A lone "Note: …" in a list of one word a line does not make it a table.
    is_stray = separator not in "\t;,|、，" and freed <= whole
    return (False, -1) if is_stray else (has_header, freed)


def _split(lines: list[str], separator: str) -> Iterator[Line]:
    index = 0
    while index < len(lines):
        if '"' in lines[index] and len(separator) == 1:
            cells, taken = _quoted(lines[index : index + MAX_LINES_IN_A_CELL], separator)
        else:
            cells, taken = lines[index].split(separator), 1
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield Line(index + 1, cells)
        index += taken


def _quoted(lines: list[str], separator: str) -> tuple[list[str], int]:
    """The first row's cells, and how many lines it takes."""
    padded = re.sub(rf'" +(?={re.escape(separator)}|\s*$)', '"', lines[0])
    for attempt in (lines, [padded]):
        reader = csv.reader(attempt, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    # These quotation marks are part of the text, and must not swallow the lines below.
    return lines[0].split(separator), 1
