"""Writes a running site to one file."""

from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from soldle.backups import archive, files, schema, snapshots


class Saved(NamedTuple):
    rows: int
    has_sites_key: bool


def save(path: Path) -> Saved:
    """Write a backup to `path`. The database may still have an older release's migrations."""
    path = path.resolve()
    _check_destination(path)
    with snapshots.of_site() as snapshot, files.replacing(path) as file:
        migrations = snapshot.migrations()
        if schema.unknown(migrations):
            raise CommandError("The database is from a newer Soldle. Back it up with that one.")
        return Saved(archive.write(file, snapshot, migrations), snapshot.key_reads_sessions())


def _check_destination(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise CommandError(f"{path} is not a file. Name one, such as soldle-backup.zip.")
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    own = [settings.SOLDLE_DATA_DIR / name for name in (files.KEY, files.FALLBACKS, *files.FOLDERS)]
    if connection.vendor == "sqlite":
        own += [Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm")]
    if any(path.is_relative_to(part.resolve()) for part in own):
        raise CommandError(f"{path} is part of the site. Keep the backup somewhere else.")
