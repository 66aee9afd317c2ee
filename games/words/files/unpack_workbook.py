"""A program that takes a workbook on its input, and prints its visible sheets as JSON.

Calamine holds a sheet as a full rectangle, so two cells far apart can ask it for gigabytes, and
it aborts when they are refused. That must not happen inside a worker.
"""

import io
import json
import re
import sys
import zipfile
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 512 << 20
MAX_UNPACKED = 200 << 20
MAX_CELLS = 10_000_000
MAX_TEXT = 60 << 20
DAMAGED = 3  # as an exit status; any other failure is for want of memory

# General, text, and dates as ISO writes them.
_PLAIN_FORMAT = re.compile(rb'numFmtId="(\d+)" formatCode="(?:General|@|yyyy\\?-mm\\?-dd)"')
_ERROR_CELL = re.compile(rb' t="e"|:value-type="error"|</f><v ?/>|</f><v></v>')


def unpack(data: bytes) -> dict[str, Any]:
    has_formats, has_errors = _inspect(data) if data.startswith(b"PK") else (True, False)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, cells = {}, 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            if sheet.end:
                _check_limit(cells := cells + (sheet.end[0] + 1) * (sheet.end[1] + 1), MAX_CELLS)
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                sheets[about.name] = [
                    [number, [_cell(value, has_formats) for value in row]]
                    for number, row in rows
                    if row.count("") < len(row)
                ]
    return {"sheets": sheets, "has_errors": has_errors}


def _inspect(data: bytes) -> tuple[bool, bool]:
    """Find what calamine does not tell: whether any cell has a number format, or an error."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_limit(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED)
        parts = archive.namelist()
        has_errors = any(_ERROR_CELL.search(archive.read(part)) for part in parts)
        if "xl/styles.xml" not in parts:
            return True, has_errors
        styles = archive.read("xl/styles.xml")
    used = re.findall(rb'numFmtId="(\d+)"', b"".join(styles.split(b"cellXfs")[1:2]))
    return bool(set(used) - {b"0", b"49", *_PLAIN_FORMAT.findall(styles)}), has_errors


def _cell(value: object, has_formats: bool) -> object:
    if isinstance(value, str | bool):
        return value
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return {"unshown": text} if has_formats else text


def _check_limit(size: int, limit: int) -> None:
    if size > limit:
        raise MemoryError


if __name__ == "__main__":
    if sys.platform == "linux":  # other systems refuse the limit, or ignore it
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        output = json.dumps(unpack(sys.stdin.buffer.read()))
    except Exception as error:  # a damaged part can trip zipfile or calamine in a dozen ways
        sys.exit(1 if isinstance(error, MemoryError) or "limit exceeded" in str(error) else DAMAGED)
    _check_limit(len(output), MAX_TEXT)
    print(output)
