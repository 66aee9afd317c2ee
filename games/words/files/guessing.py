"""Guesses from a table's first lines which is its header, and what each column holds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.rules.alphabet import Alphabet
from games.words.files import names
from games.words.files.names import CLUE, DEFINITION, FREQUENCY, IGNORED, ROLE, TERM, WORD
from games.words.files.table import Line, Table, bare, column, number
from games.words.spelling import is_word, quote

MAX_TITLE_LINES = 20
MAX_ZIPF = 9

_LABEL = re.compile(r"^\w+ \d+: ")  # "Week 1: " before a line's first word


@dataclass(frozen=True)
class Layout:
    columns: tuple[str, ...] = ()
    every_cell: bool = False
    header: Line | None = None
    titles: Sequence[Line] = ()
    # Cells beyond this many come from a separator in a clue that was not put in quotes.
    width: int | None = None
    # What a person must settle, where the guess is no better than another.
    question: str = ""


class Guesser:
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet

    def layout(self, table: Table, lines: Sequence[Line], has_header: bool | None) -> Layout:
        """Guess the table's layout from `lines`, a sample of it without headings."""
        found = self.find_header(lines) if table.has_header is None else None
        top = found or 0
        if found is None and table.has_header is None:
            top = self._count_titles(lines)
        titles, lines = lines[:top], lines[top:]
        if has_header is None:
            has_header = table.has_header or found is not None
        header, body = (lines[0], lines[1:]) if has_header and lines else (None, lines)
        if header and (len(header.filled) > 1 or table.has_header):
            layout = self._by_names(header, body)
        elif table.columns and (
            table.has_header is False or self.holds_words(column(body, table.columns.index(WORD)))
        ):
            layout = Layout(table.columns[: max(map(_width, body), default=1)])
        else:
            layout = self._by_contents(body)
        missing = max(map(_width, lines), default=1) - len(layout.columns)
        columns = (layout.columns + (IGNORED,) * missing)[: layout.width]
        return replace(layout, columns=columns, header=header, titles=titles)

    def holds_words(self, cells: Sequence[str]) -> bool:
        return _mostly(self._is_word, cells)

    def find_header(self, lines: Sequence[Line]) -> int | None:
        found = [
            index
            for index, line in enumerate(lines[:MAX_TITLE_LINES])
            if self._is_header(line, lines[:index], lines[index + 1 :])
        ]
        # A title may be "Words" too.
        return next((i for i in found if len(lines[i].filled) > 1), found[-1] if found else None)

    def _is_word(self, cell: str) -> bool:
        return is_word(bare(_LABEL.sub("", cell)), self.alphabet)

    def _are_all_words(self, lines: Sequence[Line]) -> bool:
        """Whether the first cells are all different words. A column of roles would repeat."""
        cells = [cell for line in lines[:11] for cell in line.filled]
        return len(set(cells)) == len(cells) and all(map(self._is_word, cells))

    def _is_header(self, line: Line, above: Sequence[Line], below: Sequence[Line]) -> bool:
        """Whether the line is a header. Its text alone can't tell: "word" and "clue" are words."""
        meanings = [names.column(cell) for cell in line.filled]
        known = set(meanings) - {None}
        pairs = [(cell, column(below, index)) for index, cell in enumerate(line.cells) if cell]
        if any(names.role(cell) and _mostly(names.role, under) for cell, under in pairs):
            return False
        if None not in meanings and WORD in known and known - {WORD, TERM}:
            return True
        if not all(self._is_title(each, line, len(above)) for each in above):
            return WORD in known and len(known) > 1 and not self._are_all_words([*above, *below])
        if len(meanings) == 1 or not below:
            return meanings == [WORD]
        if not any(map(_is_figure, line.filled)) and any(
            len(under) == len(below) > 1 and all(map(_is_figure, under)) for _, under in pairs
        ):
            return True
        is_list = len(meanings) > 2 and self._are_all_words([line, *below])
        if len(known) > 1:
            return True
        if WORD in known:
            return not (is_list or any(cell.count(" ") > 2 for cell in line.filled))
        is_named = bool(known - {TERM}) and meanings[0] is None and line.filled[0].count(" ") < 2
        return is_named and (not is_list or _stands_out(line, below))

    def _is_title(self, line: Line, header: Line, count: int) -> bool:
        if len(line.filled) == 1:
            is_set_apart = count == 1 and header.number > line.number + 1
            if is_set_apart or len(header.filled) > 1:
                return True
        return not any(map(self._is_word, line.filled))

    def _count_titles(self, lines: Sequence[Line]) -> int:
        """Count the title lines of a table with no header: unlike the rest, and above a gap."""
        gaps = (i for i in range(1, len(lines[:4])) if lines[i].number > lines[i - 1].number + 1)
        count = next(gaps, 0)
        shapes = {len(line.filled) for line in lines[count:]}
        has_roles = any(names.role(cell) for line in lines for cell in line.cells)
        if len(lines) < count + 2 or (self._are_all_words(lines) and not has_roles):
            return 0
        for line in lines[:count]:
            if len(line.filled) in shapes or line.filled[2:] or any(map(names.role, line.cells)):
                return 0
        return count

    def _by_names(self, header: Line, lines: Sequence[Line]) -> Layout:
        titles = header.cells[: max(map(_width, [header, *lines]))]
        meanings = [names.column(title) for title in titles]
        if not any(meanings):
            return replace(self._by_contents(lines), width=None)
        columns, question = [IGNORED] * len(titles), ""
        for meaning in names.MEANINGS:
            found = [index for index, each in enumerate(meanings) if each == meaning]
            exact = [index for index in found if titles[index].lower() == meaning]
            if len(exact) > 1 or (meaning == WORD and len(found) > 1):
                question = _("Two columns seem to hold the same thing: %(first)s and %(second)s.")
                question %= {"first": quote(titles[found[0]]), "second": quote(titles[found[1]])}
            if found and (meaning != FREQUENCY or _holds_zipf(column(lines, (exact or found)[0]))):
                columns[(exact or found)[0]] = meaning
        spare = (index for index, meaning in enumerate(columns) if meaning == IGNORED)
        definition = next((i for i in spare if names.is_definition(titles[i])), None)
        if definition is not None:
            columns[definition] = DEFINITION
        if WORD not in columns:
            terms = [index for index, each in enumerate(meanings) if each == TERM]
            others = terms or [index for index, each in enumerate(meanings) if each is None]
            for index in ([i for i in others if self.holds_words(column(lines, i))] or terms)[:1]:
                columns[index] = WORD
            is_list = None in meanings and len(titles) > 2 and self._are_all_words([header, *lines])
            if is_list and not _stands_out(header, lines):
                question = _("Line %(line)d could be words or a header.")
                question %= {"line": header.number}
        return Layout(tuple(columns), width=len(header.cells), question=question)

    def _by_contents(self, lines: Sequence[Line]) -> Layout:
        width = max(map(_width, lines), default=1)
        cells = {index: found for index in range(width) if (found := column(lines, index))}
        role = next((i for i in reversed(cells) if _mostly(names.role, cells[i])), None)
        numbers = [i for i in cells if _mostly(_is_figure, cells[i])]
        texts = [i for i in cells if i != role and i not in numbers] or [min(cells, default=0)]
        # A column that keeps repeating itself holds topics or parts of speech.
        varied = [i for i in cells if len(cells[i]) < 4 or 2 * len(set(cells[i])) > len(cells[i])]
        words = [i for i in texts if i in varied and self.holds_words(cells[i])]
        word, *others = sorted(texts, key=lambda index: index not in words[:1])
        clue = max(others, key=lambda index: sum(map(len, cells[index])), default=None)
        # Whole numbers are more likely a week or a level.
        zipf = (i for i in numbers if i > word and _holds_zipf(cells[i]))
        frequency = next((i for i in zipf if any((number(c) or 0) % 1 for c in cells[i])), None)
        is_ragged = len({len(line.cells) for line in lines if line.cell(clue or 0)}) > 1
        spills = is_ragged and bool(others) and others[0] > max(word, role or 0, frequency or 0)
        clue = others[0] if spills else clue
        meanings = {role: ROLE, clue: CLUE, frequency: FREQUENCY, word: WORD}
        layout = Layout(tuple(meanings.get(index, IGNORED) for index in range(width)))

        if len(cells) < 2 or (len(lines) == 1 and not _is_one_entry(lines[0].filled)):
            return replace(layout, every_cell=True)
        if len(words) > 1 and role is None:
            phrases = {i: sum(" " in cell for cell in cells[i]) for i in texts}
            has_clues = any(phrases[i] > 1 and i not in words for i in texts)
            is_sparse = 2 * len(cells[words[1]]) < len(lines)
            is_list = len(texts) > 2 or (is_sparse and not phrases[words[1]])
            if (is_list and not has_clues) or (
                len(words) > 2 and words[:3] == texts[:3] and spills
            ):
                return replace(layout, every_cell=True)
            if not is_sparse and phrases[words[1]] <= phrases[word]:
                line = next(line for line in lines if line.cell(words[1]))
                question = _("On line %(line)d, %(cell)s could be a word or the clue for %(word)s.")
                cell, first = quote(line.cell(words[1])), quote(line.cell(word))
                question %= {"line": line.number, "cell": cell, "word": first}
                return replace(layout, question=question)
        return replace(layout, width=others[0] + 1 if spills else None)


def may_be_header(lines: Sequence[Line], layout: Layout) -> bool:
    """Whether the first line has a single word where the others have a phrase for a clue."""
    if layout.header or layout.every_cell or CLUE not in layout.columns:
        return False
    clues = column(lines[len(layout.titles) :], layout.columns.index(CLUE))
    return _mostly(lambda cell: " " in cell, clues[1:]) and " " not in clues[0]


def _width(line: Line) -> int:
    return max(index for index, cell in enumerate(line.cells, 1) if cell)


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_figure(cell: str) -> bool:
    return number(cell) is not None or cell.lower() in names.PLACEHOLDERS


def _holds_zipf(cells: Sequence[str]) -> bool:
    """Whether the cells are Zipf frequencies, rather than counts or words such as "high"."""
    in_range = all(0 <= (number(cell) or 0) <= MAX_ZIPF for cell in cells)
    return not cells or (in_range and _mostly(_is_figure, cells))


def _stands_out(line: Line, below: Sequence[Line]) -> bool:
    is_capitalised = all(cell[0].isupper() for cell in line.filled)
    return is_capitalised and all(each.filled[0][0].islower() for each in below[:1])


def _is_one_entry(cells: Sequence[str]) -> bool:
    """Whether the cells are one word with its role, clue or count, rather than a row of words."""
    if not 2 <= len(cells) <= 4 or " " in cells[0]:
        return False
    rest = [cell for cell in cells[1:] if not _is_figure(cell)]
    has_role = bool(rest and names.role(rest[0]))
    return len(rest) <= 1 + has_role and all(" " in cell for cell in rest[has_role:])
