"""Works out the layout of a table that has no header, from what its columns hold."""

from collections.abc import Sequence

from games.rules.alphabet import Alphabet
from games.words.files import names
from games.words.files.layout import Layout, are_on_zipf_scale, column, is_number, mostly, number
from games.words.files.table import MAX_COLUMNS, SAMPLE, FileError, Line
from games.words.spelling import is_word, quote

EVERY_CELL = Layout()


def title_lines(lines: Sequence[Line], alphabet: Alphabet) -> int:
    """How many lines at the top are a title: set apart by a gap, and unlike those below."""
    gap = next((i for i in range(1, min(len(lines), 4)) if _gap(lines[i - 1], lines[i])), 0)
    above, below = lines[:gap], lines[gap:SAMPLE]
    shapes = {len(line.filled) for line in below}
    cells = [cell for line in lines[:SAMPLE] for cell in line.filled[:MAX_COLUMNS]]
    if len(below) < 2 or any(len(line.filled) in shapes for line in above):
        return 0
    is_list = all(is_word(cell, alphabet) and not names.role(cell) for cell in cells)
    has_roles = any(names.role(cell) for line in above for cell in line.cells[1:MAX_COLUMNS])
    return 0 if is_list or has_roles or any(len(line.filled) > 2 for line in above) else gap


def layout(lines: Sequence[Line], alphabet: Alphabet) -> Layout:
    sample = [Line(line.number, line.cells[:MAX_COLUMNS]) for line in lines[:SAMPLE]]
    if len(sample) == 1 and not _is_one_entry(sample[0].filled):
        return EVERY_CELL
    columns = {index: cells for index in range(MAX_COLUMNS) if (cells := column(sample, index))}
    if len(columns) < 2 and len(lines) <= SAMPLE:
        return EVERY_CELL
    if len(columns) < 2:
        # The first clue may be further down than we have looked.
        wide = [line for line in lines if any(line.cells[1:]) and len(line.filled) > 1]
        return (
            layout([*sample[: SAMPLE // 2], *wide[: SAMPLE // 2]], alphabet) if wide else EVERY_CELL
        )

    def holds_words(cells: Sequence[str]) -> bool:
        is_category = len(cells) > 3 and 2 * len(set(cells)) <= len(cells)
        return mostly(lambda cell: is_word(cell, alphabet), cells) and not is_category

    role = next((i for i in reversed(columns) if mostly(names.role, columns[i])), None)
    numbers = [i for i, cells in columns.items() if mostly(is_number, cells)]
    texts = [i for i in columns if i != role and i not in numbers] or [min(columns)]
    words = [i for i in texts if holds_words(columns[i])]
    if len(words) > 1 and role is None:
        phrases = {i: sum(" " in cell for cell in columns[i]) for i in texts}
        has_clues = any(phrases[i] > 1 and i not in words for i in texts)
        is_mostly_single = 2 * len(columns[words[1]]) < len(sample)
        if not has_clues and (len(texts) > 2 or (is_mostly_single and not phrases[words[1]])):
            return EVERY_CELL
        if not is_mostly_single and phrases[words[1]] <= phrases[words[0]]:
            raise _ambiguous(sample, words[0], words[1])
    word = (words or texts)[0]
    others = [index for index in texts if index != word]
    clue = max(others, key=lambda index: sum(map(len, columns[index])), default=None)
    frequency = next((i for i in numbers if i > word and _is_zipf(columns[i])), None)
    is_ragged = len({len(line.cells) for line in sample if line.cell(clue)}) > 1
    if is_ragged and others[0] > max(word, role or 0, frequency or 0):
        return Layout(word, role, others[0], frequency, width=others[0] + 1)
    return Layout(word, role, clue, frequency)


def may_be_header(lines: Sequence[Line], layout: Layout) -> bool:
    """Whether the first line has a single word where the others have a phrase for a clue."""
    if layout.clue is None or not (first := lines[0].cell(layout.clue)):
        return False
    return " " not in first and mostly(
        lambda cell: " " in cell, column(lines[1:SAMPLE], layout.clue)
    )


def _gap(line: Line, following: Line) -> bool:
    return following.number > line.number + 1


def _is_one_entry(cells: Sequence[str]) -> bool:
    """A word with its role or its clue, rather than a row of words."""
    if not 2 <= len(cells) <= 4:
        return False
    has_role = bool(names.role(cells[1])) and (len(cells) == 2 or " " in cells[2])
    return has_role or (len(cells) == 2 and " " in cells[1] and " " not in cells[0])


def _is_zipf(cells: Sequence[str]) -> bool:
    """Whole numbers are more likely a week or a level."""
    return are_on_zipf_scale(cells) and any((number(cell) or 0) % 1 for cell in cells)


def _ambiguous(lines: Sequence[Line], first: int, second: int) -> FileError:
    line = next((line for line in lines if line.cell(first) and line.cell(second)), lines[0])
    return FileError(
        f"There is no header, and on line {line.number} {quote(line.cell(second))} could be a "
        f"word or the clue for {quote(line.cell(first))}. Add a first line that names the "
        "columns “word” and “clue”, or put one word on each line."
    )
