"""Tells from a table's first lines which is its header, and what each column holds.

The plain reading is a word and then its clue. The reader states any other that is chosen here.
Whether a word can be used never decides which column holds the words.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.models.words import MAX_FREQUENCY
from games.rules.alphabet import Alphabet
from games.words.files import names
from games.words.files.delimited import TYPED
from games.words.files.names import CLUE, DEFINITION, FREQUENCY, IGNORED, ROLE, TERM, WORD
from games.words.files.table import Line, Table, bare, column, number
from games.words.spelling import is_word, quote

MAX_TITLE_LINES = 20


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


def guess(
    table: Table,
    lines: Sequence[Line],
    has_header: bool | None,
    alphabet: Alphabet,
    *,
    takes_phrases: bool = False,
) -> Layout:
    """Guess the table's layout from `lines`, a sample of it without headings."""
    found, top = None, 0
    if table.has_header is None:
        found = find_header(lines, alphabet)
        top = _count_titles(lines, alphabet) if found is None else found
    titles, lines = lines[:top], lines[top:]
    if has_header is None:
        has_header = table.has_header or found is not None
    header, body = (lines[0], lines[1:]) if has_header and lines else (None, lines)
    is_named = header and any(map(names.column, header.cells))
    if header and is_named and (len(header.filled) > 1 or table.has_header):
        layout = _by_names(header, body)
    elif table.columns:
        layout = Layout(table.columns[: _width(body)])
    else:
        layout = _by_contents(body, table.separator in TYPED, alphabet, takes_phrases)
    columns = (layout.columns + (IGNORED,) * (_width(lines) - len(layout.columns)))[: layout.width]
    return replace(layout, columns=columns, header=header, titles=titles)


def find_header(lines: Sequence[Line], alphabet: Alphabet) -> int | None:
    top = range(min(len(lines), MAX_TITLE_LINES))
    found = [i for i in top if _is_header(lines[i], lines[:i], lines[i + 1 :], alphabet)]
    # A title may be "Words" too.
    return next((i for i in found if len(lines[i].filled) > 1), found[-1] if found else None)


def _are_all_words(lines: Sequence[Line], alphabet: Alphabet) -> bool:
    """Whether the first cells are all different words. A column of roles would repeat."""
    cells = [cell for line in lines[:11] for cell in line.filled]
    return len(set(cells)) == len(cells) and all(is_word(bare(cell), alphabet) for cell in cells)


def _is_header(
    line: Line, above: Sequence[Line], below: Sequence[Line], alphabet: Alphabet
) -> bool:
    """Whether the line is a header. Its text alone can't tell: "word" and "clue" are words."""
    meanings = [names.column(cell) for cell in line.filled]
    known = set(meanings) - {None}
    pairs = [(cell, column(below, index)) for index, cell in enumerate(line.cells) if cell]
    if any(names.role(cell) and _mostly(names.role, under) for cell, under in pairs):
        return False
    if None not in meanings and WORD in known and known - {WORD, TERM}:
        return True
    is_set_apart = len(meanings) > 1 or (len(above) == 1 and line.number > above[0].number + 1)
    words_above = (each for each in above if each.filled[1:] or not is_set_apart)
    if any(is_word(bare(cell), alphabet) for each in words_above for cell in each.filled):
        return WORD in known and len(known) > 1 and not _are_all_words([*above, *below], alphabet)
    if len(meanings) == 1 or not below:
        return meanings == [WORD]
    heads_figures = not any(map(_is_figure, line.filled)) and any(
        len(under) == len(below) > 1 and all(map(_is_figure, under)) for _, under in pairs
    )
    stands_out = all(cell[0].isupper() for cell in line.filled) and below[0].filled[0].islower()
    if len(meanings) > 2 and _are_all_words([line, *below], alphabet) and not stands_out:
        return WORD in known and len(known) > 1
    if heads_figures or len(known) > 1:
        return True
    is_named = WORD in known or (bool(known - {TERM}) and meanings[0] is None)
    return is_named and not any(cell.count(" ") > 2 for cell in line.filled)


def _count_titles(lines: Sequence[Line], alphabet: Alphabet) -> int:
    """Count the title lines of a table with no header: unlike the rest, and above a gap."""
    gaps = (i for i in range(1, len(lines[:4])) if lines[i].number > lines[i - 1].number + 1)
    count = next(gaps, 0)
    shapes = {_shape(line) for line in lines[count:]}
    has_roles = any(names.role(cell) for line in lines for cell in line.cells)
    if len(lines) < count + 2 or (_are_all_words(lines, alphabet) and not has_roles):
        return 0
    for line in lines[:count]:
        if _shape(line) in shapes or line.filled[2:] or any(map(names.role, line.cells)):
            return 0
    return count


def _by_names(header: Line, lines: Sequence[Line]) -> Layout:
    titles = header.cells[: _width([header, *lines])]
    meanings = [names.column(title) for title in titles]
    columns, question = [IGNORED] * len(titles), ""
    for meaning in names.MEANINGS:
        found = [index for index, each in enumerate(meanings) if each == meaning]
        exact = [index for index in found if titles[index].lower() == meaning]
        if len(exact) > 1 or (meaning == WORD and len(found) > 1):
            question = _("Two columns seem to hold the same thing: %(first)s and %(second)s.")
            question %= {"first": quote(titles[found[0]]), "second": quote(titles[found[1]])}
        if found and (meaning != FREQUENCY or _holds_zipf(column(lines, (exact or found)[0]))):
            columns[(exact or found)[0]] = meaning
    spare = [index for index, meaning in enumerate(columns) if meaning == IGNORED]
    for index in [i for i in spare if names.is_definition(titles[i])][:1]:
        columns[index] = DEFINITION
    terms = [i for i in spare if meanings[i] == TERM] or [i for i in spare if not meanings[i]]
    if WORD not in columns and terms:
        columns[_word_column(lines, terms)] = WORD
    return Layout(tuple(columns), width=len(header.cells), question=question)


def _by_contents(
    lines: Sequence[Line], is_typed: bool, alphabet: Alphabet, takes_phrases: bool
) -> Layout:
    """Lay out a table with no header. `is_typed` if it has a dash or the like after each word."""
    cells = {index: found for index in range(_width(lines)) if (found := column(lines, index))}
    role = next((i for i in reversed(cells) if _mostly(names.role, cells[i])), None)
    numbers = [i for i in cells if _mostly(_is_figure, cells[i])]
    texts = [i for i in cells if i != role and i not in numbers] or [min(cells, default=0)]
    word = _word_column(lines, texts)
    question = ""
    if takes_phrases and word != texts[0] and _mostly(_is_short_phrase, cells[texts[0]]):
        word, question = texts[0], _word_or_clue(lines, texts[0], word)
    others = [index for index in texts if index != word]
    clue = max(others, key=lambda index: sum(map(len, cells[index])), default=None)
    # Whole numbers are more likely a week or a level.
    zipf = (i for i in numbers if i > word and _holds_zipf(cells[i]))
    frequency = next((i for i in zipf if any((number(c) or 0) % 1 for c in cells[i])), None)
    is_ragged = len({len(line.cells) for line in lines if line.cell(clue or 0)}) > 1
    spills = is_ragged and bool(others) and others[0] > max(word, role or 0, frequency or 0)
    meanings = {role: ROLE, others[0] if spills else clue: CLUE, frequency: FREQUENCY, word: WORD}
    columns = tuple(meanings.get(index, IGNORED) for index in range(_width(lines)))
    layout = Layout(columns, question=question)

    # The rest of each line may be more words, rather than a clue.
    if len(cells) == 1 and any(re.match("[^(]*(: |[,;])", cell) for cell in cells[word]):
        return replace(layout, every_cell=True)
    rest = [index for index in others if index > word]
    if role is None and len(rest) > is_typed and not question:
        words = [i for i in rest if _mostly(lambda cell: is_word(bare(cell), alphabet), cells[i])]
        has_clues = not is_ragged and any(cells[i][1:] and i not in words for i in rest)
        is_grid = rest[1:] and rest[0] in words and not has_clues
        is_sparse = words == rest and 2 * len(cells[rest[0]]) < len(lines)
        is_one_row = len(lines) == 1 and (words or rest[1:] or " " in cells[word][0])
        if is_grid or is_sparse or is_one_row:
            return replace(layout, every_cell=True)
        if words and " " not in "".join(cells[words[0]]):
            return replace(layout, question=_word_or_clue(lines, word, words[0]))
    return replace(layout, width=others[0] + 1 if spills else None)


def _word_or_clue(lines: Sequence[Line], word: int, other: int) -> str:
    line = next(line for line in lines if line.cell(other))
    question = _("On line %(line)d, %(cell)s could be a word or the clue for %(word)s.")
    cell, first = quote(line.cell(other)), quote(line.cell(word))
    return question % {"line": line.number, "cell": cell, "word": first}


def _word_column(lines: Sequence[Line], indexes: Sequence[int]) -> int:
    """Return the first of these columns that holds neither a repeated label nor sentences."""
    for index in indexes:
        cells = column(lines, index)
        labels = {re.sub(r"[\W\d]", "", cell) for cell in cells}  # "Week 1" is like "Week 2"
        is_label = 2 * len(labels) <= len(lines) and (lines[3:] or len(labels) < len(set(cells)))
        spaces = [cell.partition(" (")[0].count(" ") for cell in cells]
        are_sentences = all(spaces) and 2 * spaces.count(1) < len(spaces)
        if any(labels) and not (is_label or are_sentences):
            return index
    return next((i for i in indexes if not _mostly(_is_figure, column(lines, i))), indexes[0])


def _is_short_phrase(cell: str) -> bool:
    """Whether it is more like "to run away" than like a sentence."""
    return cell.count(" ") > 1 and len(cell) <= 20 and not cell[0].isupper()


def _width(lines: Sequence[Line]) -> int:
    return max((i for line in lines for i, cell in enumerate(line.cells, 1) if cell), default=1)


def _shape(line: Line) -> tuple[int, bool]:
    return len(line.filled), len(line.filled) == 1 and " " in line.filled[0]


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_figure(cell: str) -> bool:
    return number(cell) is not None or cell.lower() in names.PLACEHOLDERS


def _holds_zipf(cells: Sequence[str]) -> bool:
    """Whether the cells are Zipf frequencies, rather than counts or words such as "high"."""
    in_range = all(0 <= (number(cell) or 0) <= MAX_FREQUENCY for cell in cells)
    return not cells or (in_range and _mostly(_is_figure, cells))
