"""Splits text into cells: CSV, TSV, an Anki export, a Hunspell dictionary, or a typed list."""

import csv
import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from games.rules.alphabet import Alphabet
from games.words.files import names
from games.words.files.table import SAMPLE, Line, Table, bare, check_rows
from games.words.spelling import is_word

# Of those that fit equally well the first is taken, since the later ones also occur in clues.
DELIMITERS = ["\t", ";", "|", ",", "、", "，"]
# What people type after a word. A space counts only beside a number.
TYPED = {
    " - ": r"\s[-–—]\s",
    ":": ":",
    "=": "=",
    " ": r"(?<=\d) (?=\S{1,64}$)| (?=[\d., ]{1,40}$)",
    "/": "[/\t]",
}
MAX_LINES_IN_A_CELL = 50
ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]* *(?=[\r\n])', re.IGNORECASE)
_BULLET = re.compile(r"(?<![^\r\n])[ \t]*(?:\d+[.)](?!\d)|[-*–](?=\s)|[•·▪◦\uf0b7])[ \t]*(?=[\w*])")
_ANKI_SETTING = re.compile(r"^# ?(separator|html|\w+ column):(.+)", re.MULTILINE)
_ANKI_MARKUP = re.compile(r"(<(?:br|/?div|/?p|/?li)\b[^<>]*>)|</?\w[^<>]*>|\[sound:[^][]*]")
_HUNSPELL = re.compile(r"\d+[ \t]*[\r\n][^,;/]*\w/\S")


def read(text: str, alphabet: Alphabet) -> Table:
    # Spreadsheets may pad a file with empty rows down to the end of the sheet.
    end = len(text.rstrip(" \t\r\n,;"))
    check_rows(max(text.count("\n", 0, end), text.count("\r", 0, end)) + 1)
    separator = ""
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], hint[1]
    lines = filter(str.strip, (match[0] for match in _LINE.finditer(text)))
    sample = [line[:2000] for line in islice(lines, SAMPLE)]
    body = [line for line in sample if not Line(0, [line.strip()]).is_heading]
    sample = body if 4 * len(body) >= len(sample) else sample  # "playa 52" is like "Week 1"
    if 2 * sum(bool(_BULLET.match(line)) for line in sample) > len(sample):
        text, sample = _BULLET.sub("", text), [_BULLET.sub("", line) for line in sample]
    elif _HUNSPELL.match(text):
        return Table(lambda: _split(text, "/", 1), "/", (names.WORD,), has_header=False)
    anki = dict(_ANKI_SETTING.findall(text[:4096].replace("\r", "\n")))
    separator = separator or ANKI_SEPARATORS.get(anki.get("separator", "").strip().lower(), "")
    separator = separator or max([*DELIMITERS, *TYPED], key=lambda s: _fit(sample, s, alphabet))
    if len(sample) < SAMPLE:
        check_rows(text.count(separator, 0, end) + 1)  # a list on a few long lines
    # A dash or a colon beyond those that every line has is part of a clue.
    counts = (len(line.cells) - 1 for line in _split("\n".join(sample), separator))
    splits = min(filter(None, counts), default=1)
    table = Table(lambda: _split(text, separator, splits), separator)
    return _deck(table, anki) if anki else table


def unpack(table: Table, alphabet: Alphabet) -> Table:
    """Split the lines again, if a spreadsheet has put each whole line in its first cell."""
    sample = list(islice(table.lines(), SAMPLE))
    packed = [line for line in sample if re.search("[,;\t]", line.cells[0])]
    if table.has_items or 2 * len(packed) <= len(sample) or any(any(s.cells[1:]) for s in sample):
        return table
    rows = {line.number: ";".join(line.filled).replace("\n", " ") for line in table.lines()}
    inner = read("\n".join(rows.get(number + 1, "") for number in range(max(rows))), alphabet)
    return inner if inner.separator in DELIMITERS else table


def _deck(table: Table, settings: dict[str, str]) -> Table:
    """Read an Anki deck. A card's first two fields are its word and clue; tags are ignored."""
    others = {value.strip() for name, value in settings.items() if name.endswith("column")}
    fields = iter([names.WORD, names.CLUE])
    columns = tuple(
        names.IGNORED if str(index) in others else next(fields, names.IGNORED)
        for index in range(1, 7)
    )

    def plain(cell: str) -> str:
        if settings.get("html", "").strip() == "false" and "[sound:" not in cell:
            return cell
        text = _ANKI_MARKUP.sub(lambda markup: " " if markup[1] else "", cell)
        return " ".join(html.unescape(text).split()) or cell

    def cards() -> Iterator[Line]:
        return (Line(number, list(map(plain, cells))) for number, cells in table.lines())

    return replace(table, lines=cards, columns=columns)


def _fit(sample: list[str], separator: str, alphabet: Alphabet) -> tuple[bool, int]:
    """Score a separator: whether it reveals a header, and how many words it separates."""
    has_header, freed, whole = False, 0, 0
    for index, line in enumerate(_split("\n".join(sample), separator)):
        if len(cells := line.cells[:20]) > 1:
            has_header |= index < 10 and len(set(map(names.column, cells)) - {None}) > 1
            words = [is_word(bare(cell), alphabet) for cell in cells]
            freed += any(words) + (words[0] or cells[0].isdigit())
        else:
            whole += 1
    # A lone "Note: …" in a list of one word a line does not make it a table.
    is_stray = separator == "/" or (separator in TYPED and freed <= whole)
    return (False, -1) if is_stray else (has_header, freed)


def _split(text: str, separator: str, splits: int = 0) -> Iterator[Line]:
    """Split each line into cells, at most `splits` times if the separator is one of TYPED."""
    lines = enumerate(_LINE.finditer(text), 1)
    for number, line in lines:
        if '"' in line[0] and len(separator) == 1 and separator not in " /":
            cells, taken = _quoted(text, line, separator)
            for _ in range(taken - 1):
                next(lines)
        elif separator in TYPED:
            cells = re.split(TYPED[separator], line[0].strip(), maxsplit=splits)
        else:
            cells = line[0].split(separator)
        if any(cells := [cell.strip() for cell in cells]):
            yield Line(number, cells)


def _quoted(text: str, line: re.Match[str], separator: str) -> tuple[list[str], int]:
    """The cells of the row that begins on this line, and how many lines it takes."""
    ahead = (each[0] for each in islice(_LINE.finditer(text, line.start()), MAX_LINES_IN_A_CELL))
    padded = re.sub(rf'" +(?={re.escape(separator)}|\s*$)', '"', line[0])
    for attempt in (ahead, iter([padded])):
        reader = csv.reader(attempt, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    # These quotation marks are part of the text, and must not swallow the lines below.
    return line[0].split(separator), 1
