"""The backup file. docs/reference.md states its format, which every later release must read."""

import base64
import contextlib
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path, PureWindowsPath
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from soldle.backups import files, schema
from soldle.backups.schema import Migration, Table
from soldle.backups.snapshots import Row, Snapshot

FORMAT = 1
MANIFEST = "soldle-backup.json"
FIRST_NAME_AT = 30
"""The offset of the first member's name in a ZIP file, which even a truncated one has."""
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)
"""What `zipfile` raises, according to which byte is wrong."""


def write(file: IO[bytes], snapshot: Snapshot, migrations: Sequence[Migration]) -> int:
    """Write a backup to the file, and return the number of rows."""
    tables = schema.tables_after(migrations)
    keys, added = files.keys_in_use(), list(files.added())
    manifest = {
        "format": FORMAT,
        "release": version("soldle"),
        "taken_at": timezone.now().isoformat(sep=" ", timespec="seconds"),
        "migrations": migrations,
        "tables": {
            table.name: {"columns": table.columns, "last_id": snapshot.last_id(table)}
            for table in tables
        },
        "files": [*keys, *added],
    }
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False
    ) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        for name, text in keys.items():
            archive.writestr(f"files/{name}", text)
        for name in added:
            archive.write(settings.SOLDLE_DATA_DIR / name, f"files/{name}")
        return sum(_write_table(archive, table, snapshot.rows(table)) for table in tables)


def _write_table(archive: zipfile.ZipFile, table: Table, rows: Iterator[Row]) -> int:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_from_bytes).encode
    member, count = archive.open(_member(table.name), "w", force_zip64=True), 0
    with io.TextIOWrapper(member, "utf-8", newline="\n") as lines:
        for row in rows:
            lines.write(encode(row) + "\n")
            count += 1
    return count


class Backup:
    """A backup file that has passed its checks, and that this release can restore."""

    def __init__(self, archive: zipfile.ZipFile, manifest: dict[str, Any]) -> None:
        self.archive = archive
        self.taken_at: str = manifest["taken_at"]
        self.migrations: list[Migration] = [(app, name) for app, name in manifest["migrations"]]
        self.tables: dict[str, dict[str, Any]] = manifest["tables"]
        self.files: list[str] = manifest["files"]

    def rows(self, table: Table) -> Iterator[Row]:
        decode = json.JSONDecoder(object_hook=_to_bytes).decode
        member = self.archive.open(_member(table.name))
        with io.TextIOWrapper(member, "utf-8", newline="\n") as lines:
            yield from map(decode, lines)

    def last_id(self, table: Table) -> int:
        return int(self.tables[table.name]["last_id"])

    def file(self, name: str) -> bytes:
        return self.archive.read(f"files/{name}")


@contextlib.contextmanager
def read(path: Path) -> Iterator[Backup]:
    with path.open("rb") as file:
        if not file.read(100).startswith(MANIFEST.encode(), FIRST_NAME_AT):
            raise CommandError(f"{path} is not a file that `soldle backup` made.")
        try:
            archive = zipfile.ZipFile(file)
            manifest = json.loads(archive.read(MANIFEST))
            _check_release(path, manifest)
            backup = Backup(archive, manifest)
            _check_contents(backup)
            _check_tables(path, backup)
        except (*DAMAGE, TypeError):
            raise CommandError(
                f"{path} is damaged or incomplete. Try another copy of it."
            ) from None
        yield backup


def _check_release(path: Path, manifest: dict[str, Any]) -> None:
    theirs, ours = manifest["release"], version("soldle")
    if manifest["format"] > FORMAT or _numbers(theirs) > _numbers(ours):
        raise CommandError(
            f"{path} is from a newer Soldle, {theirs}. This one is {ours}: upgrade it first."
        )
    if unknown := schema.unknown([(app, name) for app, name in manifest["migrations"]]):
        raise CommandError(
            f"{path} is from a newer Soldle, {theirs} with the migration {'.'.join(unknown[0])}. "
            "This one lacks it: upgrade it first."
        )


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _check_contents(backup: Backup) -> None:
    wanted = {MANIFEST, *map(_member, backup.tables), *(f"files/{name}" for name in backup.files)}
    if set(backup.archive.namelist()) != wanted or files.KEY not in backup.files:
        raise ValueError("Its members are not those that it lists.")
    if not all(map(_belongs_in_data_folder, backup.files)):
        raise ValueError("It has a file that no backup holds.")
    if backup.archive.testzip():
        raise ValueError("A member fails its checksum.")


def _check_tables(path: Path, backup: Backup) -> None:
    ours = {table.name: set(table.columns) for table in schema.tables_after(backup.migrations)}
    theirs = {name: set(table["columns"]) for name, table in backup.tables.items()}
    for name in sorted(ours.keys() | theirs.keys()):
        if ours.get(name) != theirs.get(name):
            raise CommandError(
                f"{path} is from a Soldle whose migrations made {name} differently. "
                "Restore it with the code that wrote it."
            )


def _belongs_in_data_folder(name: str) -> bool:
    parts = PureWindowsPath(name).parts  # which splits at either kind of slash
    is_added = len(parts) > 1 and parts[0] in files.FOLDERS and ".." not in parts
    return is_added or name in (files.KEY, files.FALLBACKS)


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _from_bytes(value: bytes) -> dict[str, str]:
    return {"base64": base64.b64encode(value).decode()}


def _to_bytes(value: dict[str, str]) -> bytes:
    """Decode a binary value. Nothing else is an object, since JSON columns are kept as text."""
    return base64.b64decode(value["base64"])
