"""Finds a table's header, below any title, and reads the layout from it."""

from collections.abc import Sequence

from games.rules.alphabet import Alphabet
from games.words.files import names
from games.words.files.layout import Layout, are_on_zipf_scale, column, is_number, mostly
from games.words.files.table import MAX_COLUMNS, SAMPLE, FileError, Line
from games.words.spelling import is_word, quote

MAX_TITLE_LINES = 20


def find(lines: Sequence[Line], alphabet: Alphabet) -> int | None:
    """The header's index. "Word" and "clue" are words too, so names alone do not settle it."""
    found = [
        index
        for index, line in enumerate(lines[:MAX_TITLE_LINES])
        if len(line.cells) <= MAX_COLUMNS
        and _is_header(line, lines[:index], lines[index + 1 : SAMPLE], alphabet)
    ]
    # A title may be "Words" too.
    return next((i for i in found if len(lines[i].filled) > 1), found[-1] if found else None)


def layout(titles: Sequence[str], lines: Sequence[Line], alphabet: Alphabet) -> Layout:
    sample = lines[:SAMPLE]
    named: dict[str | None, list[int]] = {}
    for index, title in enumerate(titles):
        named.setdefault(names.column(title), []).append(index)

    def only(meaning: str) -> int | None:
        found = named.get(meaning, [])
        exact = [index for index in found if titles[index].lower() == meaning]
        if len(exact) > 1 or (meaning == names.WORD and len(found) > 1):
            rivals = " and ".join(quote(titles[index]) for index in found[:2])
            raise FileError(f"Two columns could hold the {meaning}: {rivals}. Rename one of them.")
        return next(iter(exact or found), None)

    word = only(names.WORD)
    if word is None:
        others = named.get(names.TERM) or named.get(None, [])
        word = next((i for i in others if _holds_words(sample, i, alphabet)), None)
    if word is None and names.TERM in named:
        word = named[names.TERM][0]
    if word is None:
        found = ", ".join(quote(title) for title in titles[:8] if title)
        raise FileError(f"No column is called “word”. The columns are: {found or 'unnamed'}.")
    frequency = only(names.FREQUENCY)
    if frequency is not None and not _holds_zipf(column(sample, frequency)):
        frequency = None  # "high", "weekly", or counts
    return Layout(word, only(names.ROLE), only(names.CLUE), frequency, len(titles))


def _is_header(
    line: Line, above: Sequence[Line], below: Sequence[Line], alphabet: Alphabet
) -> bool:
    meanings = [names.column(cell) for cell in line.filled]
    known = set(meanings) - {None}
    if not known:
        return False
    if any(
        names.role(cell) and mostly(names.role, column(below, index))
        for index, cell in enumerate(line.cells)
    ):
        return False  # the word "clue", with the role "answer"
    if None not in meanings and names.WORD in known and known - {names.WORD, names.TERM}:
        return True
    if not all(_is_title(each, line, len(above), alphabet) for each in above):
        return names.WORD in known and len(known) > 1 and not _all_words(above, below, alphabet)
    if len(meanings) == 1:
        return names.WORD in known
    if not below:
        return False  # words on one line
    is_list = len(meanings) > 2 and _all_words([line], below, alphabet)
    if names.WORD in known:
        # Not the word "word" with its clue, nor the start of a few lines of words.
        is_sentence = any(cell.count(" ") > 2 for cell in line.filled)
        return len(known) > 1 or not (is_sentence or is_list)
    if is_list and None in meanings and not _stands_out(line, below[0]):
        if len(known) > 1:
            raise FileError(
                f"Line {line.number} could be words or the names of columns. Call the column of "
                "words “word”, or put one word on each line."
            )
        return False
    if len(known) > 1:
        return True
    return bool(known - {names.TERM}) and meanings[0] is None and line.filled[0].count(" ") < 2


def _stands_out(line: Line, following: Line) -> bool:
    return all(cell[0].isupper() for cell in line.filled) and following.filled[0][0].islower()


def _is_title(line: Line, header: Line, count: int, alphabet: Alphabet) -> bool:
    is_set_apart = count == 1 and header.number > line.number + 1 and len(line.filled) == 1
    return (
        is_set_apart
        or len(line.filled) == 1 < len(header.filled)
        or not any(is_word(cell, alphabet) for cell in line.filled[:MAX_COLUMNS])
    )


def _all_words(above: Sequence[Line], below: Sequence[Line], alphabet: Alphabet) -> bool:
    """All different, too: a column of roles or of parts of speech repeats itself."""
    cells = [cell for line in (*above, *below[:10]) for cell in line.filled[:MAX_COLUMNS]]
    return len(set(cells)) == len(cells) and all(is_word(cell, alphabet) for cell in cells)


def _holds_words(lines: Sequence[Line], index: int, alphabet: Alphabet) -> bool:
    return mostly(lambda cell: is_word(cell, alphabet), column(lines, index))


def _holds_zipf(cells: Sequence[str]) -> bool:
    return not cells or (mostly(is_number, cells) and are_on_zipf_scale(cells))
