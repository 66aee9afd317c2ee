"""Reads the rows of a table whose layout is known."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.models.words import MAX_FREQUENCY
from games.rules.alphabet import Alphabet
from games.words import spreadsheet
from games.words.files import names
from games.words.files.delimited import DELIMITERS
from games.words.files.guessing import Layout
from games.words.files.table import Line, Table, Unshown, bare, number
from games.words.spelling import Unfit, quote, spell, tidy_clue, tidy_definition, visible

RANGES = {
    names.FREQUENCY: (0, MAX_FREQUENCY),
    names.LATITUDE: (-90, 90),
    names.LONGITUDE: (-180, 180),
}
_ONE_WORD = Layout((names.WORD,))
_PROSE = [(names.CLUE,), (names.DEFINITION,)]
_WORD_AND_MORE = re.compile(
    r"""(?P<word>.{1,64}?)
    ( \s\((?P<in_brackets>[^()]+)\)              # lluvia (rain)
    | (\s[-–—]+|[-–—]\s|—)\s*(?P<after_dash>.+)  # river -wet and winding
    | \([^()]+\) | /.+ | [*.!?]+                 # lourd(e), child/children, whether*, Mrs.
    )""",
    re.VERBOSE,
)


class Listing(NamedTuple):
    """What a file says of one word. A field is None if the file does not give it."""

    line: int
    key: str
    text: str
    role: str | None = None
    clue: str | None = None
    frequency: float | None = None
    is_suggested: bool | None = None
    latitude: float | None = None
    longitude: float | None = None
    stands_for: str | None = None
    definition: str | None = None


class Row(NamedTuple):
    """A line that might be a word. It has either a `listing` or a `problem`."""

    word: str
    clue: str
    problem: str = ""
    # It was dropped as a header or a title, and may be a good word after all.
    is_heading: bool = False
    line: int = 0
    listing: Listing | None = None
    # Why any other part of the line was left out.
    unread: Sequence[str] = ()
    # If it is rejected, each cell that its word may have slipped into.
    cells: Sequence[str] = ()


class Unread(Exception):
    """One cell is left out, and the rest of its row is read."""


def read(table: Table, layout: Layout, alphabet: Alphabet) -> Iterator[Row]:
    shape, separator = (_ONE_WORD, "") if layout.every_cell else (layout, table.separator)
    for line in lines(table, layout):
        yield line if isinstance(line, Row) else _row(line, shape, separator, alphabet)


def lines(table: Table, layout: Layout) -> Iterator[Line | Row]:
    """Yield each line that should hold a word, and a finished Row for each heading."""
    header, end = layout.header, Line(0, [])
    dropped = {line.number for line in [*layout.titles, header] if line}
    for line, following in pairwise(chain(table.lines(), [end])):
        # Files that were joined end to end repeat their header.
        is_repeat = (
            header
            and header.filled[1:]
            and [visible(line.cells[0]), *line.cells[1:]] == header.cells
        )
        is_total = following is end and table.ends_in_total(line)
        if line.number in dropped or line.is_heading or is_repeat or is_total:
            yield heading(line, is_header=line == header)
        elif layout.every_cell:
            for part in _split_words(line):
                yield heading(part) if part.is_heading else part
        else:
            yield rejoin(line, layout, table.separator)


def heading(line: Line, *, is_header: bool = False) -> Row:
    reason = _("%(text)s looks like a heading or a total, so it was skipped.")
    if is_header:
        reason = _("%(text)s was read as the header.")
    reason %= {"text": quote(", ".join(line.filled))}
    return Row(line.filled[0], ", ".join(line.filled[1:]), reason, True, line.number)


def _split_words(line: Line) -> Iterator[Line]:
    """Split a line into one for each word, allowing mixed separators and a final full stop."""
    for part in re.split(r"[\t;|,、，]|(?<=:)\s", "\t".join(line.filled)):
        if part := visible(part):
            yield Line(line.number, [part.removesuffix(".") or part])


def rejoin(line: Line, layout: Layout, separator: str) -> Line:
    """Mends a clue or definition in the last column that was split at its own commas."""
    width = layout.width or len(line.cells)
    is_split = any(line.cells[width:]) and layout.columns[width - 1 : width] in _PROSE
    if not is_split or layout.every_cell or separator in {"", "\t"}:
        return line
    clue = f"{separator.rstrip()} ".join(filter(None, line.cells[width - 1 :]))
    clue = re.sub(r"(?<=\d)([,:]) (?=\d{2,3}\b)", r"\1", clue)  # 1,000 and 12:30
    return Line(line.number, [*line.cells[: width - 1], clue])


def _row(line: Line, layout: Layout, separator: str, alphabet: Alphabet) -> Row:
    if layout.columns == _ONE_WORD.columns and not line.cells[1:] and line.cells[0].isalpha():
        with suppress(Unfit):  # a shortcut, since the longest lists have nothing but words
            listing = Listing(line.number, *spell(line.cells[0], alphabet))
            return Row(listing.text, "", line=line.number, listing=listing)
    cells = {meaning: line.cell(index) for index, meaning in enumerate(layout.columns)}
    written, clue = cells.pop(names.WORD), cells.get(names.CLUE, "")
    cells.pop(names.IGNORED, None)
    word, values = bare(written), dict[str, Any]()
    outside = [cell for cell in line.cells[len(layout.columns) :] if cell]
    unread = [
        _("%(cell)s is outside the columns, so it was skipped.") % {"cell": quote(cell)}
        for cell in outside
    ]
    # A place's name may have brackets of its own, which its alphabet ignores.
    is_whole = word.isalpha() or isinstance(written, Unshown) or "(" in alphabet.table
    if not is_whole and (more := _WORD_AND_MORE.fullmatch(word)):
        word = bare(more["word"].strip())
        if not clue and (rest := more["in_brackets"] or more["after_dash"]):
            written, clue, cells[names.CLUE] = word, rest, rest
        else:
            message = _("%(cell)s was read as %(word)s.")
            unread.append(message % {"cell": quote(written), "word": quote(word)})
    try:
        if not word:
            raise Unfit(_("There is no word in the word column."))
        key, text = spell(word, alphabet)
        if outside and layout.width and separator in DELIMITERS[1:]:
            message = _("There are more cells than columns. Put text that has %(sign)s in quotes.")
            raise Unfit(message % {"sign": quote(separator)})
        for meaning, cell in cells.items():
            try:
                values[meaning] = _value(meaning, cell, alphabet)
            except Unread as reason:
                unread.append(str(reason))
    except Unfit as unfit:
        return Row(written, clue, str(unfit), line=line.number, cells=[word, *line.cells])
    listing = Listing(
        line.number, key, text, is_suggested=values.pop(names.SUGGESTED, None), **values
    )
    return Row(text, listing.clue or "", line=line.number, listing=listing, unread=unread)


def _value(meaning: str, cell: str, alphabet: Alphabet) -> object:
    if not cell:
        can_be_cleared = meaning in (names.CLUE, names.DEFINITION, names.STANDS_FOR)
        return "" if can_be_cleared and not isinstance(cell, Unshown) else None
    match meaning:
        case names.CLUE | names.DEFINITION if isinstance(cell, Unshown):
            message = _(
                "A cell was skipped: the spreadsheet stores it as %(cell)s, not as text. "
                "Format the column as text and retype the cell."
            )
            raise Unread(message % {"cell": quote(cell)})
        case names.CLUE:
            return tidy_clue(spreadsheet.unescape(cell))
        case names.DEFINITION:
            try:
                return tidy_definition(spreadsheet.unescape(cell))
            except Unfit as unfit:
                raise Unread(unfit) from None
        case names.STANDS_FOR:
            return spell(bare(cell), alphabet)[0]
        case names.ROLE if role := names.role(cell):
            return role
        case names.ROLE:
            message = _("%(cell)s is not a role. Use answer, guess or blocked.")
            raise Unfit(message % {"cell": quote(cell)})
        case names.SUGGESTED if said := names.yes_or_no(cell.partition("/")[0]):
            return said == "yes"
        case names.SUGGESTED:
            raise Unfit(_("%(cell)s is neither yes nor no.") % {"cell": quote(cell)})
    (least, most), value = RANGES[meaning], number(cell)
    if value is not None and least <= value <= most:
        return value
    message = _("%(cell)s is not a number from %(least)d to %(most)d, so it was skipped.")
    is_harmless = value is not None or cell[0] == "#" or cell.lower() in names.PLACEHOLDERS
    details = {"cell": quote(cell), "least": least, "most": most}
    raise (Unread if is_harmless else Unfit)(message % details)
