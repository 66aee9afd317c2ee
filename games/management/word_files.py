"""What the commands that read or write a word file share."""

import io
import sys
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.base import OutputWrapper

from games.words.files import names, reader
from games.words.files.table import MAX_BYTES


def add_arguments(parser: ArgumentParser, meanings: Sequence[str], example: str) -> None:
    """Add the file, and the options that say how to read it."""
    parser.add_argument("file", metavar="FILE", help="the file to import, or - for standard input")
    parser.add_argument(
        "--columns",
        help=f"what each column holds, such as {example} (from {', '.join(meanings)}; "
        "- is ignored), or words if every cell is a word",
    )
    parser.add_argument(
        "--header", action=BooleanOptionalAction, help="whether the first row is a header"
    )
    parser.add_argument(
        "--sheet", metavar="NAME", default="", help="the sheet to read, in a workbook"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", default="", help="the file's encoding, such as cp1252"
    )
    parser.add_argument(
        "--dry-run", action="store_true", help="show what would change, but save nothing"
    )


def reader_options(options: dict[str, Any], meanings: Sequence[str]) -> reader.Options:
    return reader.Options(
        columns=_columns(options["columns"], meanings),
        every_cell=options["columns"] == "words",
        has_header=options["header"],
        sheet=options["sheet"],
        encoding=options["encoding"],
    )


def _columns(given: str | None, meanings: Sequence[str]) -> tuple[str, ...]:
    if given in {None, "words"}:
        return ()
    columns = tuple(name.strip().lower() for name in str(given).split(","))
    if unknown := set(columns) - {*meanings, names.IGNORED}:
        choices = ", ".join(meanings)
        raise CommandError(f"--columns takes {choices} or -, and not {min(unknown)!r}.")
    return columns


def contents(file: str) -> bytes:
    """Read the file, stopping one byte past the limit, which is enough to refuse it."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def write_csv(output: OutputWrapper, text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # whatever the locale
    with suppress(BrokenPipeError):  # piped into `head`
        output.write(text, ending="")
