"""Reads a word file: the words it gives, and what became of everything else in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.languages import Language
from games.rules.alphabet import Alphabet
from games.words.files import arrays, decoding, delimited, names, workbook
from games.words.files.guessing import Guesser, Layout, may_be_header
from games.words.files.rows import Listing, read_row, rejoin, split_words
from games.words.files.table import (
    MAX_COLUMNS,
    SAMPLE,
    FileError,
    Line,
    Table,
    bare,
    check_rows,
    check_size,
    number,
)
from games.words.spelling import Unfit, identity, is_word, quote, spell, visible

__all__ = ["Listing", "Options", "Reading", "Remark", "TooManyRows", "Unsure", "read"]

OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
    b"<?xml": "XML",
}
GRID_ROWS = 8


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


class Row(NamedTuple):
    """A line that might be a word, as it is written. `problem` says why it was not taken."""

    word: str
    clue: str
    problem: str = ""
    is_heading: bool = False
    """Whether it was dropped as a header or a title, and so may be a good word after all."""
    line: int = 0


@dataclass
class Reading:
    """The outcome of reading a file: its words, and a remark on each line that gave none."""

    # What `line` counts: a JSON array has items.
    unit: str = "Line"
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
    # Only kept for a file that is read `as_written`.
    rows: list[Row] | None = None


class Unsure(FileError):
    """The columns are ambiguous, so a person must choose. `reading` has the likeliest guess."""

    def __init__(self, question: str, reading: Reading) -> None:
        super().__init__(question)
        self.reading = reading


class TooManyRows(Exception):
    """The file goes on past the `most_rows` that its caller has a use for."""


def read(
    data: bytes,
    language: Language,
    options: Options | None = None,
    *,
    as_written: bool = False,
    most_rows: int = 0,
) -> Reading:
    """Read a word file. Its format is told from its contents, since names often mislead."""
    check_size(len(data))
    reading = Reading(options=options or Options(), rows=[] if as_written else None)
    alphabet = language.alphabet.as_written if as_written else language.alphabet
    table = delimited.unpack(_open(data, language, reading), language.alphabet)
    reading.unit = _("Item") if table.has_items else _("Line")
    layout = _lay_out(table, language.alphabet, reading)
    used = [meaning for meaning in layout.columns if meaning != names.IGNORED]
    if not layout.every_cell and (names.WORD not in used or len(set(used)) < len(used)):
        question = _("Set one column to “Word”, and use each column type only once.")
        raise Unsure(question, reading)
    for count, line in enumerate(_rows(table, layout, reading), 1):
        check_rows(count)
        if 0 < most_rows < count:
            raise TooManyRows
        _add(line, table, layout, alphabet, reading)
    if layout.question:
        raise Unsure(layout.question, reading)
    return reading


def _open(data: bytes, language: Language, reading: Reading) -> Table:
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
    return arrays.read(text) or delimited.read(text, language.alphabet)


def _open_sheet(data: bytes, language: Language, reading: Reading) -> Table:
    sheets, guesser = workbook.read(data, language.code, reading.notes), Guesser(language.alphabet)

    def promise(name: str) -> tuple[bool, bool]:
        lines = _sample(sheets[name])
        has_words = guesser.holds_words([line.filled[0] for line in lines])
        return guesser.find_header(lines) is not None, has_words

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
    if len(sample) > 2 and _is_total(sample[-1], table):
        sample.pop()
    cut = (Line(number, cells[:MAX_COLUMNS]) for number, cells in sample)
    return [line for line in cut if any(line.cells)]


def _lay_out(table: Table, alphabet: Alphabet, reading: Reading) -> Layout:
    options, sample = reading.options, _sample(table)
    layout = Guesser(alphabet).layout(table, sample, options.has_header)
    if options.columns or options.every_cell:
        columns = options.columns or layout.columns
        columns += (names.IGNORED,) * (len(layout.columns) - len(columns))
        width = layout.width and max(layout.width, len(columns))
        layout = replace(
            layout, columns=columns, every_cell=options.every_cell, width=width, question=""
        )
    elif may_be_header(sample, layout):
        message = _(
            "Line %(line)d was read as a word. If it is a header, choose “The first row is a "
            "header”."
        )
        reading.notes.append(message % {"line": sample[len(layout.titles)].number})
    if not (options.columns or options.every_cell):
        _note_definition_as_clue(layout, reading)
    reading.options = replace(
        options,
        columns=layout.columns,
        every_cell=layout.every_cell,
        has_header=bool(layout.header),
    )
    shown = sample[len(layout.titles) :][:GRID_ROWS]
    reading.grid = [rejoin(line, layout, table.separator) for line in shown]
    ignored = [
        quote(layout.header.cell(index)) if layout.header else str(index + 1)
        for index, meaning in enumerate(layout.columns)
        if meaning == names.IGNORED and any(line.cell(index) for line in sample)
    ]
    if ignored and not layout.every_cell:
        message = _("These columns were ignored: %(names)s.")
        reading.notes.append(message % {"names": ", ".join(ignored)})
    return layout


def _note_definition_as_clue(layout: Layout, reading: Reading) -> None:
    if not layout.header or names.CLUE not in layout.columns or names.DEFINITION in layout.columns:
        return
    if names.is_definition(title := layout.header.cell(layout.columns.index(names.CLUE))):
        message = _(
            "The column %(name)s was read as the clue, which is shown during the game. "
            "To show it only after the game, set the column to “Definition”."
        )
        reading.notes.append(message % {"name": quote(title)})


def _rows(table: Table, layout: Layout, reading: Reading) -> Iterator[Line]:
    """Yield the lines that should each give a word, and add the others to `reading.skipped`."""
    header, titles = layout.header, {line.number for line in layout.titles}
    end = Line(0, [])
    for line, following in pairwise(chain(table.lines(), [end])):
        if header and line.number == header.number:
            if len(header.filled) > 1 or table.has_header:
                if reading.rows is not None:
                    reason = _("%(text)s looks like a heading, so it was skipped.")
                    reason %= {"text": quote(", ".join(line.filled))}
                    reading.rows.append(Row(*_written(line, layout), reason, True, line.number))
                continue
            titles.add(line.number)
        if following is end and _is_total(line, table):
            _skip(line, _("%(text)s looks like a total, so it was skipped."), reading)
        elif line.number in titles or line.is_heading or (header and _repeats(line, header)):
            _skip(line, _("%(text)s looks like a heading, so it was skipped."), reading)
        elif not layout.every_cell or (len(line.cells) == 1 and line.cells[0].isalpha()):
            yield rejoin(line, layout, table.separator)
        else:
            for part in split_words(line):
                if part.is_heading:
                    _skip(part, _("%(text)s looks like a heading, so it was skipped."), reading)
                else:
                    yield part


def _add(line: Line, table: Table, layout: Layout, alphabet: Alphabet, reading: Reading) -> None:
    try:
        listing, unread = read_row(line, layout, table.separator, alphabet)
    except Unfit as unfit:
        reading.rejected.append(Remark(line.number, str(unfit)))
        if reading.rows is not None:
            reading.rows.append(Row(*_written(line, layout), str(unfit), line=line.number))
        words = filter(lambda cell: is_word(cell, alphabet), map(bare, line.cells[:MAX_COLUMNS]))
        reading.in_rejected_rows.update(spell(word, alphabet)[0] for word in words)
        return
    name, reason = listing.key if reading.rows is None else identity(listing.text), ""
    first = reading.words.setdefault(name, listing)
    if first is listing:
        reading.skipped += [Remark(line.number, reason) for reason in unread]
    else:
        details = {"word": quote(listing.text), "unit": reading.unit.lower(), "number": first.line}
        reason = _("%(word)s repeats %(unit)s %(number)d.") % details
        reading.duplicates.append(Remark(line.number, reason))
    if reading.rows is not None:
        reading.rows.append(Row(listing.text, listing.clue or "", reason, line=line.number))


def _written(line: Line, layout: Layout) -> tuple[str, str]:
    if layout.every_cell:
        return line.filled[0], ""
    cells = dict(zip(layout.columns, line.cells, strict=False))
    return cells.get(names.WORD, ""), cells.get(names.CLUE, "")


def _skip(line: Line, message: str, reading: Reading) -> None:
    reading.skipped.append(Remark(line.number, message % {"text": quote(", ".join(line.filled))}))
    if reading.rows is not None:
        word, *rest = line.filled
        reading.rows.append(
            Row(word, ", ".join(rest), reading.skipped[-1].reason, True, line.number)
        )


def _repeats(line: Line, header: Line) -> bool:
    """Whether the line repeats the header, as it does in files that were joined end to end."""
    is_alike = line.cells[1:] == header.cells[1:] and len(header.filled) > 1
    return is_alike and visible(line.cells[0]) == header.cells[0]


def _is_total(last: Line, table: Table) -> bool:
    """Whether the last line is a total: "total" beside the count or the sum of the lines above."""
    if last.filled[0].casefold().rstrip(": ") != "total":
        return False
    above = [line for line in table.lines() if line.number < last.number and not line.is_heading]
    rows = len(above) - any(names.column(cell) for line in above[:1] for cell in line.cells)
    for index, cell in enumerate(last.cells[:MAX_COLUMNS]):
        if value := number(cell):
            total = sum(number(line.cell(index)) or 0 for line in above)
            if value == rows or abs(value - total) < 0.005:
                return True
    return False
