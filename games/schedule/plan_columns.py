"""Tells which line of a plan's file is its header, and what each column holds."""

from collections.abc import Sequence
from dataclasses import replace

from games.rules.alphabet import Alphabet
from games.words.files import dates, guessing, names
from games.words.files.delimited import DELIMITERS
from games.words.files.guessing import MAX_TITLE_LINES, Layout
from games.words.files.names import CLUE, DATE, IGNORED, LINK, NOTE, TERM, WORD
from games.words.files.table import Line, Table, column, number


def guess(
    table: Table,
    lines: Sequence[Line],
    has_header: bool | None,
    alphabet: Alphabet,
    *,
    language: str,
    boards: int,
) -> Layout:
    """Guess the layout from a sample. A file of words alone is laid out as any word file is."""
    top = next((i for i, line in enumerate(lines[:MAX_TITLE_LINES]) if _is_header(line)), None)
    dated = dates.find_column(lines[0 if top is None else top + 1 :], language)
    if top is None and dated is None:
        layout = guessing.guess(table, lines, has_header, alphabet, takes_phrases=True)
        kept = tuple(each if each in names.PLAN_MEANINGS else IGNORED for each in layout.columns)
        return replace(layout, columns=kept)
    titles, lines = lines[: top or 0], lines[top or 0 :]
    has_header = top is not None if has_header is None else has_header
    header, body = (lines[0], lines[1:]) if has_header else (None, lines)
    count = max(i for line in lines for i, cell in enumerate(line.cells, 1) if cell)
    columns = {} if dated is None else {dated: DATE}
    if header and top is not None:
        columns = _by_names(header, columns, boards)
    if WORD not in columns.values():
        columns = _by_order(body, count, columns, language, boards)
    width = len(header.cells) if header and table.separator in DELIMITERS[1:] else None
    meanings = tuple(columns.get(index, IGNORED) for index in range(count))[:width]
    return Layout(meanings, header=header, titles=titles, width=width)


def _is_header(line: Line) -> bool:
    return len(set(map(names.plan_column, line.cells)) - {None}) > 1


def _by_names(header: Line, columns: dict[int, str], boards: int) -> dict[int, str]:
    """Give each meaning to the first column with its name. "Day" may hold weekdays, or dates."""
    named = [names.plan_column(title) for title in header.cells]
    if WORD not in named:
        named = [WORD if each == TERM else each for each in named]
    if DATE in named:
        columns = {index: DATE for index in columns if named[index : index + 1] == [DATE]}
    for index, meaning in enumerate(named):
        has_room = list(columns.values()).count(meaning or "") < (boards if meaning == WORD else 1)
        if meaning and meaning in names.PLAN_MEANINGS and has_room:
            columns[index] = meaning
    return columns


def _by_order(
    lines: Sequence[Line], count: int, columns: dict[int, str], language: str, boards: int
) -> dict[int, str]:
    """Take the other columns as the words, the clue and the note. A link shows what it is."""
    texts = []
    for index in sorted(set(range(count)) - set(columns)):
        cells = column(lines, index)
        if all(number(cell) is not None or dates.is_weekday(cell, language) for cell in cells):
            continue
        if all(cell.lower().startswith(("http://", "https://")) for cell in cells):
            columns[index] = LINK
        else:
            texts.append(index)
    share_a_cell = texts and "," in column(lines, texts[0])[0]
    wanted = [WORD] * (1 if share_a_cell else boards) + [CLUE, NOTE]
    unused = [meaning for meaning in wanted if meaning not in columns.values()]
    return columns | dict(zip(texts, unused, strict=False))
