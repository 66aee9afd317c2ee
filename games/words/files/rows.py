"""Reads one row of a table whose layout is known."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.rules.alphabet import Alphabet
from games.words import spreadsheet
from games.words.files import names
from games.words.files.delimited import DELIMITERS
from games.words.files.guessing import MAX_ZIPF, Layout
from games.words.files.table import Line, Unshown, bare, number
from games.words.spelling import Unfit, quote, spell, tidy_clue, tidy_definition, visible

RANGES = {names.FREQUENCY: (0, MAX_ZIPF), names.LATITUDE: (-90, 90), names.LONGITUDE: (-180, 180)}
_PROSE = [(names.CLUE,), (names.DEFINITION,)]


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


class Unread(Exception):
    """One cell is left out, and the rest of its row is read."""


def split_words(line: Line) -> Iterator[Line]:
    """Split a line into one for each word, allowing mixed separators and a final full stop."""
    for cell in line.filled:
        for part in re.split(r"[\t;|,、，]|(?<=:)\s", cell):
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


def read_row(
    line: Line, layout: Layout, separator: str, alphabet: Alphabet
) -> tuple[Listing, list[str]]:
    """The row's word, and why any of its cells was left unread."""
    if layout.every_cell:
        return Listing(line.number, *spell(bare(line.cells[0]), alphabet)), []
    columns = layout.columns
    if not (word := line.cell(columns.index(names.WORD))):
        raise Unfit(_("There is no word in the word column."))
    key, text = spell(bare(word), alphabet)
    if layout.width and separator in DELIMITERS[1:] and any(line.cells[layout.width :]):
        message = _("There are more cells than columns. Put text that has %(sign)s in quotes.")
        raise Unfit(message % {"sign": quote(separator)})
    values: dict[str, Any] = {}
    unread = [
        _("%(cell)s is outside the columns, so it was skipped.") % {"cell": quote(cell)}
        for cell in line.cells[len(columns) :]
        if cell
    ]
    for index, meaning in enumerate(columns):
        if meaning not in (names.WORD, names.IGNORED):
            try:
                values[meaning] = _value(meaning, line.cell(index), alphabet)
            except Unread as reason:
                unread.append(str(reason))
    is_suggested = values.pop(names.SUGGESTED, None)
    return Listing(line.number, key, text, is_suggested=is_suggested, **values), unread


def _value(meaning: str, cell: str, alphabet: Alphabet) -> object:
    if not cell:
        can_be_cleared = meaning in (names.CLUE, names.DEFINITION, names.STANDS_FOR)
        return "" if can_be_cleared and not isinstance(cell, Unshown) else None
    match meaning:
        case names.CLUE if isinstance(cell, Unshown):
            message = _(
                "The clue was skipped: the spreadsheet stores it as %(cell)s, not as text. "
                "Format the column as text and retype the clue."
            )
            raise Unread(message % {"cell": quote(cell)})
        case names.CLUE:
            return tidy_clue(spreadsheet.unescape(cell))
        case names.DEFINITION if isinstance(cell, Unshown):
            message = _(
                "The definition was skipped: the spreadsheet stores it as %(cell)s, not as text."
            )
            raise Unread(message % {"cell": quote(cell)})
        case names.DEFINITION:
            return _definition(cell)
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


def _definition(cell: str) -> str:
    """Tidy a definition. If it is unfit, only the cell is left out, and the word is kept."""
    try:
        return tidy_definition(spreadsheet.unescape(cell))
    except Unfit as unfit:
        raise Unread(unfit) from None
