"""Reads the sheets of an xlsx workbook.

openpyxl finds the parts and the date formats. The cells are read here, since it takes several
times as long over them.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from games.words.files.table import FileError, Line, Table, check_rows, check_size

MAX_CELLS = 10_000_000
# A spreadsheet turns these words into booleans, in the language of whoever types them.
BOOLEANS = {
    "en": ("false", "true"),
    "es": ("falso", "verdadero"),
    "fr": ("faux", "vrai"),
    "pt": ("falso", "verdadeiro"),
}

_NAMESPACE = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
ROW, VALUE, FORMULA, SHARED, INLINE, RUN, TEXT = (
    _NAMESPACE + tag for tag in ["row", "v", "f", "si", "is", "r", "t"]
)
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


def read(data: bytes, language: str) -> list[Table]:
    """The visible sheets that have anything in them."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        # Python unpacks no more of a part than the size that it declares.
        check_size(sum(part.file_size for part in parts), "Unpacked, the workbook")
        if not any(part.filename.startswith("xl/") for part in parts):
            raise FileError("This is not an xlsx workbook. Save the words as CSV, text or xlsx.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return [sheet for sheet in _Workbook(data, language).sheets() if sheet.lines]
    except FileError:
        raise
    except Exception as error:  # a damaged part can trip zipfile or openpyxl in a dozen ways
        raise FileError("The workbook is damaged. Open it, and save it again as xlsx.") from error


class _Workbook:
    """Imports openpyxl late, since it would slow the start of every worker and command."""

    def __init__(self, data: bytes, language: str) -> None:
        from openpyxl.reader.excel import ExcelReader
        from openpyxl.styles.stylesheet import apply_stylesheet
        from openpyxl.xml.constants import SHARED_STRINGS

        parts: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        self.parts = parts
        self.parts.read_manifest()
        self.parts.read_workbook()
        apply_stylesheet(self.parts.archive, self.parts.wb)
        self.date_styles = {str(style) for style in self.parts.wb._date_formats}
        self.booleans = BOOLEANS.get(language, BOOLEANS["en"])
        self.cells_left = MAX_CELLS
        self.strings = []
        if shared := self.parts.package.find(SHARED_STRINGS):
            self.strings = [_string(each) for each in self._each(shared.PartName[1:], SHARED)]

    def sheets(self) -> Iterator[Table]:
        found = {link.target: sheet for sheet, link in self.parts.parser.find_sheets()}
        for part, sheet in found.items():
            if sheet.state == "visible":
                yield Table(list(self._lines(part)), sheet=sheet.name)

    def _each(self, part: str, tag: str) -> Iterator[Element]:
        from defusedxml import ElementTree

        xml = self.parts.archive.read(part)
        # Entities can only be declared before the first element. Past it, the fast parser is safe.
        next(ElementTree.iterparse(io.BytesIO(xml), events=["start"], forbid_dtd=True))
        for _, element in iterparse(io.BytesIO(xml)):
            if element.tag == tag:
                yield element
                element.clear()

    def _lines(self, part: str) -> Iterator[Line]:
        number = 0
        for row in self._each(part, ROW):
            number = int(row.get("r", number + 1))
            cells: list[str] = []
            column = -1
            for cell in row:
                column = _column(place) if (place := cell.get("r")) else column + 1
                if text := self._text(cell):
                    # A few bytes can put a cell far to the right, so the gaps count too.
                    self.cells_left -= max(column - len(cells), 0) + 1
                    if self.cells_left < 0:
                        raise FileError(f"The workbook spans more than {MAX_CELLS:,} cells.")
                    cells += [""] * (column - len(cells)) + [text]
            if cells:
                check_rows(number)
                yield Line(number, cells)

    def _text(self, cell: Element) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            return "".join(map(_string, cell.findall(INLINE)))
        if not (value := cell.findtext(VALUE)):
            # A formula that no spreadsheet has worked out yet is shown, not silently dropped.
            formula = cell.findtext(FORMULA) if kind != "str" else None
            return f"={formula}" if formula else ""
        match kind:
            case "s":
                return self.strings[int(value)]
            case "b":
                return self.booleans[value in {"1", "true"}]
            case "n" if cell.get("s") in self.date_styles and 0 <= float(value) < 1e6:
                return self._date(float(value))
            case "n":
                return str(float(value)).removesuffix(".0")
        return value.strip()

    def _date(self, days: float) -> str:
        from openpyxl.utils.datetime import from_excel

        moment = from_excel(days, self.parts.wb.epoch)
        is_day = isinstance(moment, datetime) and moment.time() == time()
        return str(moment).partition(" ")[0] if is_day else str(moment)


def _string(element: Element) -> str:
    """Plain, or in runs of different styles. Phonetic guides are left out."""
    text = element.findtext(TEXT) or "".join(run.findtext(TEXT, "") for run in element.findall(RUN))
    if "_x" in text:
        text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return text.strip()


def _column(place: str) -> int:
    """Counted from 0: C7 is in column 2."""
    column = 0
    for letter in place.rstrip("0123456789")[:3]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1
