"""Splits text into cells: CSV, TSV, an Anki export, a Hunspell dictionary, or a typed list."""

import csv
import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from games.words.files import names
from games.words.files.table import SAMPLE, Line, Table, check_rows

DELIMITERS = ["\t", ";", "|", ",", "、", "，"]
# What people type between a word and its clue.
TYPED = {" - ": r"\s[-–—→]>?\s", ":": ":", "=": "=>?"}
SPACES = "  "
# Columns may be lined up with spaces. A single space counts only beside a number.
_GAPS = {" ": r"(?<=\d) (?=\S{1,64}$|\D{1,64}$)| (?=[\d., ]{1,40}$)", SPACES: r"\s{2,}"}
_PATTERNS = TYPED | _GAPS | {"/": "[/\t]"}
MAX_LINES_IN_A_CELL = 50
ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]* *(?=[\r\n])', re.IGNORECASE)
# The day in "1. Februar 2027" is no bullet.
_BULLET = re.compile(
    r"(?<![^\r\n])[ \t]*(?:\d+[.)](?!\d| ?\w+\.? 20\d\d)|[-*–](?=\s)|[•·▪◦\uf0b7])[ \t]*(?=[\w*])"
)
# A sign in any of these separates nothing: a quoted cell, brackets, 1,000 or 12:30, and the label
# in "Week 1: frost, snow".
_ENCLOSED = re.compile(
    r"""^\s*"([^"]|"")*" | \([^()]*\) | \d[,:]\d
    | ^[^,;:]{1,30}\ [^,;:]{1,30}:(?=\ [^\s,;]+[,;]\ ?[^\s,;]+([,;]|\s*$))""",
    re.VERBOSE,
)
_SIGN = re.compile(r"[;|,、，:=]|(?<=\S)(\s+[-–—→]|[-–—]\s)")
# A numbered list may be printed in columns.
_NUMBER_IN_A_ROW = re.compile(r"(?<=\t)\d{1,3}[.)] (?=\w)")
_ANKI_SETTING = re.compile(r"^# ?(separator|html|\w+ column):(.+)", re.MULTILINE)
_ANKI_MARKUP = re.compile(r"(<(?:br|/?div|/?p|/?li)\b[^<>]*>)|</?\w[^<>]*>|\[sound:[^][]*]")
_HUNSPELL = re.compile(r"\d+[ \t]*[\r\n][^,;/]*\w/\S")


def read(text: str, notes: list[str]) -> Table:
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
    bullets = sum(bool(_BULLET.match(line)) for line in sample)
    if 2 * bullets > len(sample):
        if bullets < len(sample):
            notes.append(_("Only some lines have a bullet or a number. All were read as words."))
        text, *sample = (_NUMBER_IN_A_ROW.sub("", _BULLET.sub("", s)) for s in [text, *sample])
    elif _HUNSPELL.match(text):
        return Table(lambda: _split(text, "/", 1), "/", (names.WORD,), has_header=False)
    anki = dict(_ANKI_SETTING.findall(text[:4096].replace("\r", "\n")))
    separator = separator or ANKI_SEPARATORS.get(anki.get("separator", "").strip().lower(), "")
    separator = separator or _separator(sample)
    if separator == SPACES:
        notes.append(_("The lines were split where they have several spaces in a row."))
    if len(sample) < SAMPLE:
        check_rows(text.count(separator, 0, end) + 1)  # a list on a few long lines
    # A dash or a colon beyond those that every line has is part of a clue.
    counts = (len(line.cells) - 1 for line in _split("\n".join(sample), separator))
    splits = 0 if separator == SPACES else min(filter(None, counts), default=1)
    table = Table(lambda: _split(text, separator, splits), separator)
    return _deck(table, anki) if anki else table


def unpack(table: Table, notes: list[str]) -> Table:
    """Split the lines again, if a spreadsheet has put each whole line in its first cell."""
    sample = list(islice(table.lines(), SAMPLE))
    packed = [line for line in sample if re.search("[,;\t]", line.cells[0])]
    if table.has_items or 2 * len(packed) <= len(sample) or any(any(s.cells[1:]) for s in sample):
        return table
    rows = {line.number: ";".join(line.filled).replace("\n", " ") for line in table.lines()}
    inner = read("\n".join(rows.get(number + 1, "") for number in range(max(rows))), notes)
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


def _separator(sample: list[str]) -> str:
    """Return the separator that reveals a header, or else comes first on most lines."""
    for separator in DELIMITERS:
        for line in _split("".join(sample[:10]), separator):
            if len(set(map(names.plan_column, line.cells[:20])) - {None}) > 1:
                return separator
    votes = Counter(dict.fromkeys(DELIMITERS, 0))  # these win a tie
    for text in sample:
        if "\t" in text.strip():
            votes["\t"] += 1
        elif sign := _SIGN.search(_ENCLOSED.sub("x", text)):
            votes[" - " if sign[1] else sign[0]] += 1
    for gap, pattern in _GAPS.items():
        count = sum(bool(re.search(pattern, text.strip())) for text in sample)
        votes[gap] = count if 2 * count > len(sample) else 0
    [(separator, count)] = votes.most_common(1)
    # A lone "Note: …" in a list of one word a line is not a word and its clue.
    return "\t" if (separator, count) == (":", 1) and len(sample) > 2 else separator


def _split(text: str, separator: str, splits: int = 0) -> Iterator[Line]:
    """Split each line into cells, at most `splits` times unless the separator is a delimiter."""
    lines = enumerate(_LINE.finditer(text), 1)
    for number, line in lines:
        if '"' in line[0] and len(separator) == 1 and separator not in " /":
            cells, taken = _quoted(text, line, separator)
            for _line in range(taken - 1):
                next(lines)
        elif separator in _PATTERNS:
            cells = re.split(_PATTERNS[separator], line[0].strip(), maxsplit=splits)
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
