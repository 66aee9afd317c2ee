"""Reads a word file: the words it gives, and what became of everything else in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.languages import Language
from games.rules.alphabet import Alphabet
from games.words.files import arrays, dates, decoding, delimited, names, rows, workbook
from games.words.files.guessing import Layout, find_header, guess
from games.words.files.rows import Listing, Row
from games.words.files.table import (
    MAX_COLUMNS,
    SAMPLE,
    FileError,
    Line,
    Table,
    bare,
    check_rows,
    check_size,
    column,
)
from games.words.spelling import is_word, quote, spell

OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
    b"<?xml": "XML",
}
GRID_ROWS = 8
Guesser = Callable[[Table, Sequence[Line], bool | None, Alphabet], Layout]


@dataclass(frozen=True)
class Options:
    """How to read a file. What is left out is guessed."""

    # Each is one of `names.MEANINGS`, or `names.IGNORED`.
    columns: tuple[str, ...] = ()
    every_cell: bool = False
    has_header: bool | None = None
    sheet: str = ""
    encoding: str = ""


class Remark(NamedTuple):
    line: int
    reason: str


@dataclass
class Reading:
    """The outcome of reading a file: its words, and a remark on each line that gave none."""

    # Whether a remark's `line` counts the items of a JSON array.
    has_items: bool = False
    words: dict[str, Listing] = field(default_factory=dict)
    duplicates: list[Remark] = field(default_factory=list)
    rejected: list[Remark] = field(default_factory=list)
    # What was assumed of the whole file, so that a person can tell if it was wrong.
    notes: list[str] = field(default_factory=list)
    # Titles, headings and totals, and single cells of rows that were otherwise read.
    skipped: list[Remark] = field(default_factory=list)
    # With every guess filled in: reading the file with these gives the same again.
    options: Options = Options()
    sheets: list[str] = field(default_factory=list)
    grid: list[Line] = field(default_factory=list)
    # The keys of the words in rejected rows: the file does not lack them.
    in_rejected_rows: set[str] = field(default_factory=set)
    # Whether a rejected word would have been read if phrases were allowed.
    needs_phrases: bool = False

    @property
    def unit(self) -> str:
        return _("Item") if self.has_items else _("Line")

    def has_dates(self, language: str) -> bool:
        """Whether a column holds dates, and no header gives them another meaning."""
        has_header, columns = bool(self.options.has_header), self.options.columns
        index = dates.find_column(self.grid[has_header:], language)
        return index is not None and not (has_header and names.CLUE in columns[index : index + 1])

    def add(self, row: Row, alphabet: Alphabet) -> None:
        if row.listing:
            first = self.words.setdefault(row.listing.key, row.listing)
            if first is not row.listing:
                message = _("%(word)s repeats line %(number)d.")
                if self.has_items:
                    message = _("%(word)s repeats item %(number)d.")
                details = {"word": quote(row.word), "number": first.line}
                self.duplicates.append(Remark(row.line, message % details))
            self.skipped += [Remark(row.line, reason) for reason in row.unread]
        elif row.line == 0:  # the keys of JSON objects
            self.notes.append(row.problem)
        elif row.is_heading:
            self.skipped.append(Remark(row.line, row.problem))
        else:
            self.rejected.append(Remark(row.line, row.problem))
            phrases = alphabet.for_phrases
            words = (word for word in map(bare, row.cells[:MAX_COLUMNS]) if is_word(word, phrases))
            self.in_rejected_rows.update(spell(word, phrases)[0] for word in words)
            if is_word(row.cells[0], phrases) and not is_word(row.cells[0], alphabet):
                self.needs_phrases = True


class Unsure(FileError):
    """The columns are ambiguous, so a person must choose. `reading` has the likeliest guess."""

    def __init__(self, question: str, reading: Reading) -> None:
        super().__init__(question)
        self.reading = reading


def read(
    data: bytes,
    language: Language,
    options: Options | None = None,
    *,
    alphabet: Alphabet | None = None,
    on_row: Callable[[Row], None] | None = None,
) -> Reading:
    """Read a word file. Its format is told from its contents, since names often mislead.

    Give the language's alphabet `for_phrases` to allow phrases. `on_row` sees each row in turn.
    """
    reading, alphabet = Reading(options=options or Options()), alphabet or language.alphabet
    table = open_table(data, language, reading)
    guesser = partial(guess, takes_phrases=alphabet is not language.alphabet)
    layout = lay_out(table, language.alphabet, reading, guesser)
    used = [meaning for meaning in layout.columns if meaning != names.IGNORED]
    if not layout.every_cell and (names.WORD not in used or len(set(used)) < len(used)):
        question = _("Set one column to “Word”, and use each column type only once.")
        raise Unsure(question, reading)
    for count, row in enumerate(rows.read(table, layout, alphabet), 1):
        check_rows(count)
        reading.add(row, alphabet)
        if on_row:
            on_row(row)
    if layout.question:
        raise Unsure(layout.question, reading)
    return reading


def open_table(data: bytes, language: Language, reading: Reading) -> Table:
    """Return the file's cells, and record in `reading` which sheet or encoding gave them."""
    table = delimited.unpack(_open(data, language, reading), reading.notes)
    reading.has_items = table.has_items
    return table


def _open(data: bytes, language: Language, reading: Reading) -> Table:
    check_size(len(data))
    for signature, kind in OTHER_FORMATS.items():
        if data.startswith(signature):
            message = _("%(kind)s files cannot be read. Save the words as xlsx or plain text.")
            raise FileError(message % {"kind": kind})
    if data.startswith(workbook.SIGNATURES):
        return _open_sheet(data, language, reading)
    options = reading.options
    encoding = options.encoding or decoding.detect(data, language.alphabet)
    if not options.encoding and not encoding.startswith("utf"):
        message = _(
            "The text was read as %(name)s. If accents look wrong, choose another encoding."
        )
        reading.notes.append(message % {"name": decoding.ENCODINGS[encoding]})
    # Text copied from a chat or a README brings its code fence. Line numbers stay as they were.
    text = re.sub(r"^```\w*(?=\r?$)", "", decoding.decode(data, encoding), flags=re.MULTILINE)
    reading.options = replace(options, encoding=encoding)
    return arrays.read(text, reading.notes) or delimited.read(text, reading.notes)


def _open_sheet(data: bytes, language: Language, reading: Reading) -> Table:
    sheets = workbook.read(data, language.code, reading.notes)

    def promise(name: str) -> tuple[bool, bool]:
        lines = _sample(sheets[name])
        words = sum(is_word(bare(line.filled[0]), language.alphabet) for line in lines)
        return find_header(lines, language.alphabet) is not None, 2 * words > len(lines)

    if reading.options.sheet not in {"", *sheets}:
        raise FileError(_("There is no sheet %(name)s.") % {"name": quote(reading.options.sheet)})
    best = reading.options.sheet or max(sheets, key=promise, default="")
    if others := [quote(name) for name in sheets if name != best]:
        message = _("Only the sheet %(name)s was read, not %(others)s.")
        reading.notes.append(message % {"name": quote(best), "others": ", ".join(others)})
    reading.sheets, reading.options = list(sheets), replace(reading.options, sheet=best)
    return sheets.get(best, Table(list))


def _sample(table: Table) -> list[Line]:
    lines = (line for line in table.lines() if not line.is_heading)
    sample = list(islice(lines, SAMPLE))
    if all(len(line.filled) == 1 for line in sample):  # the first clue may be further down
        sample += islice((line for line in lines if any(line.cells[1:])), SAMPLE // 2)
    if len(sample) > 2 and table.ends_in_total(sample[-1]):
        sample.pop()
    cut = (Line(number, cells[:MAX_COLUMNS]) for number, cells in sample)
    return [line for line in cut if any(line.cells)]


def lay_out(table: Table, alphabet: Alphabet, reading: Reading, guesser: Guesser) -> Layout:
    """Settle what the columns hold, from `reading.options` or else a guess, and record it."""
    options, sample = reading.options, _sample(table)
    layout = guesser(table, sample, options.has_header, alphabet)
    if options.columns or options.every_cell:
        columns = options.columns or layout.columns
        columns += (names.IGNORED,) * (len(layout.columns) - len(columns))
        width = layout.width and max(layout.width, len(columns))
        layout = replace(
            layout, columns=columns, every_cell=options.every_cell, width=width, question=""
        )
    reading.options = replace(
        options,
        columns=layout.columns,
        every_cell=layout.every_cell,
        has_header=bool(layout.header),
    )
    shown = sample[len(layout.titles) :][:GRID_ROWS]
    reading.grid = [rows.rejoin(line, layout, table.separator) for line in shown]
    reading.notes += _departures(layout, sample, is_guessed=not options.columns)
    return layout


def _departures(layout: Layout, sample: list[Line], *, is_guessed: bool) -> Iterator[str]:
    """Say how the columns differ from the plain reading: a word, and then its clue."""
    if layout.every_cell:
        yield _("Every cell was read as a word.")
        return
    header, columns, ignored = layout.header, layout.columns, []
    filled = [index for index in range(len(columns)) if column(sample, index)]
    for place, index in enumerate(filled):
        name = quote(header.cell(index)) if header and header.cell(index) else str(index + 1)
        match columns[index]:
            case names.IGNORED:
                ignored.append(name)
            case names.WORD if place and names.DATE not in columns:
                yield _("The words were taken from column %(name)s.") % {"name": name}
            case names.ROLE | names.FREQUENCY | names.NOTE as meaning if not header:
                yield _("Column %(name)s was read as “%(as)s”.") % {"name": name, "as": meaning}
            case names.CLUE if (
                is_guessed
                and names.is_definition(name)
                and {names.DEFINITION, names.DATE}.isdisjoint(columns)
            ):
                yield _(
                    "The column %(name)s was read as the clue, which is shown during the game. "
                    "To show it only after the game, set the column to “Definition”."
                ) % {"name": name}
    if ignored:
        yield _("These columns were ignored: %(names)s.") % {"names": ", ".join(ignored)}
