import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

from games.words.files.reader import Options
from games.words.files.table import FileError
from games.words.files.unpack_workbook import MAX_UNPACKED
from tests.words.samples import HEADER, ROWS, as_text, as_workbook, read, rows_of, words_of

pytestmark = pytest.mark.processes


def packed(**parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return out.getvalue()


def by_excel(cells, strings="", prolog=""):
    """Unlike openpyxl, Excel keeps its text in a shared table."""
    with zipfile.ZipFile(io.BytesIO(as_workbook([]))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    namespace = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        "</Types>", f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    )
    parts["xl/sharedStrings.xml"] = f"{prolog}<sst {namespace}>{strings}</sst>"
    sheet = f"<worksheet {namespace}><sheetData>{cells}</sheetData></worksheet>"
    return packed(**parts | {"xl/worksheets/sheet1.xml": sheet})


def test_a_workbook_s_table_is_found_on_any_sheet_and_in_one_column():
    assert rows_of(as_workbook([["Lee esto primero"]], [["Semana 3"], [], HEADER, *ROWS])) == ROWS
    assert rows_of(as_workbook([[line] for line in as_text([HEADER, *ROWS]).splitlines()])) == ROWS


def test_the_unpacker_imports_nothing_from_the_working_folder(tmp_path, monkeypatch):
    workbook = as_workbook([HEADER, *ROWS])
    (tmp_path / "zipfile.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert rows_of(workbook) == ROWS


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_old_excel_and_opendocument_are_read(suffix):
    """Both hold HEADER and ROWS, as LibreOffice saves them."""
    assert rows_of(Path(__file__).with_name(f"sample.{suffix}").read_bytes()) == ROWS


def test_what_was_left_unread_is_said_and_another_sheet_can_be_chosen():
    data = as_workbook([["Semana 3"], ["word", "nivel"], ["mesa", 1]], [["sol"]])
    reading = read(data)
    assert reading.notes == [
        "Only the sheet “Hoja1” was read, not “Hoja2”.",
        "These columns were ignored: “nivel”.",
    ]
    assert [(line, reason[:9]) for line, reason in reading.skipped] == [
        (1, "“Semana 3"),
        (2, "“word, ni"),
    ]
    assert list(read(data, "es", Options(sheet="Hoja2")).words) == ["sol"]


def test_a_cell_is_read_as_the_spreadsheet_shows_it():
    strings = "<si><r><t>oto</t></r><r><t>ño</t></r><rPh><t>x</t></rPh></si>"
    strings += "<si><t>Caen_x000D_\nlas hojas</t></si>"
    cells = '<row r="3"><c r="B3" t="s"><v>0</v></c><c r="AA3" t="s"><v>1</v></c></row>'
    cells += '<row><c/><c t="str"><f>LOWER(A1)</f><v>sol</v></c></row><row r="1048576"><c/></row>'
    assert rows_of(by_excel(cells, strings)) == [
        ["otoño", None, "Caen\nlas hojas"],
        ["sol", None, ""],
    ]
    data = as_workbook([["word", "clue"], ["mayo", date(2026, 5, 1)], ["mil", 1000], ["=A2"]])
    assert rows_of(data) == [["mayo", None, "2026-05-01"], ["mil", None, "1000"]]
    assert "uncalculated formula" in read(data).notes[0]


@pytest.mark.parametrize("column", ["clue", "definition", "stands_for"])
@pytest.mark.parametrize(("cell", "says"), [("#N/A", None), ("=VLOOKUP(A2,X:Y,2)", None), ("", "")])
def test_an_error_does_not_clear_what_a_word_holds_as_an_empty_cell_does(column, cell, says):
    data = as_workbook([["word", column], ["mesa", cell], ["sol", "astro"]])
    words = read(data, "es", Options(columns=("word", column))).words
    assert getattr(words["mesa"], column) == says
    assert getattr(words["sol"], column) == "astro"


@pytest.mark.parametrize(
    ("value", "shown_as"), [(0.5, "0%"), (1 / 3, "# ?/?"), (5, '"£"0'), (date(2026, 3, 1), "d/m")]
)
def test_a_clue_that_may_be_shown_another_way_is_reported_and_not_read(value, shown_as):
    book = load_workbook(io.BytesIO(as_workbook([["word", "clue"], ["parte", value]])))
    book.active["B2"].number_format = shown_as
    book.save(out := io.BytesIO())
    reading = read(out.getvalue())
    assert reading.words["parte"].clue is None
    assert [(line, reason[:18]) for line, reason in reading.skipped[1:]] == [
        (2, "A cell was skipped")
    ]


@pytest.mark.parametrize(
    ("cells", "language", "words"),
    [
        ([False, True], "en", ["false", "true"]),
        ([False, True], "es", ["falso", "verdadero"]),
        ([False, "falso"], "es", ["false", "falso"]),
        ([False, False, "sol"], "es", ["sol"]),
    ],
)
def test_a_boolean_is_the_word_that_was_typed_or_is_reported(cells, language, words):
    data = as_workbook([["word"], *([cell] for cell in cells)])
    assert words_of(data, language) == words
    assert len(read(data, language).rejected) == len(cells) - len(words)


def two_cells(far):
    return by_excel(f'<row><c r="A1"><v>1</v></c><c r="{far}"><v>1</v></c></row>')


def one_string_repeated():
    rows = '<row><c t="s"><v>0</v></c></row>' * 30_000
    return by_excel(rows, f"<si><t>{'a' * 30_000}</t></si>")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "not a spreadsheet"),
        (lambda: packed(**{"word/document.xml": ""}), "not a spreadsheet"),
        (lambda: as_workbook(ROWS)[:-40], "damaged"),
        (lambda: two_cells("A1000001"), "1,000,000 rows"),
        (lambda: two_cells("XFD1048576"), "stray cells"),
        (lambda: two_cells("CA1000000"), "stray cells"),
        (lambda: by_excel('<row><c r="XFD1048576"><v>1</v></c></row>'), "stray cells"),
        (one_string_repeated, "too large to open"),
        (lambda: packed(**{"xl/sheet.xml": b" " * (MAX_UNPACKED + 1)}), "too large to open"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(FileError, match=cause):
        read(make())
