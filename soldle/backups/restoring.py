"""Restores a backup into an empty site. If anything fails, nothing is changed."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from soldle.backups import files, loading, occupancy, schema, snapshots
from soldle.backups.archive import Backup
from soldle.backups.schema import Migration
from soldle.backups.snapshots import quote

REPLACED_KEY = f"{files.KEY}.replaced"


def restore(backup: Backup) -> int:
    """Restore the files and rows, and return the number of rows. The caller then migrates."""
    _check_site_is_empty()
    # SQLite's schema editor works within a transaction only if foreign keys were off before it.
    with _files_placed(backup), connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        _migrate_to(backup.migrations)
        tables = [
            replace(table, columns=backup.tables[table.name]["columns"])
            for table in schema.tables_after(backup.migrations)
        ]
        return loading.load(backup, tables)


def _check_site_is_empty() -> None:
    if found := occupancy.own_data():
        raise CommandError(
            f"This site already has data ({found}), so nothing was changed. Restore into a new "
            "data folder and database, or into a site that has only been started: one with no "
            "player, no account and no edit."
        )


def _applied() -> list[Migration]:
    return list(MigrationRecorder(connection).applied_migrations())


def _drop_tables() -> None:
    """Drop the tables of a site that has been started, which may be newer than the backup's."""
    applied = _applied()
    if schema.unknown(applied):
        raise CommandError("A newer Soldle set up this database. Restore into a new one.")
    if not applied:
        return
    names = [table.name for table in schema.tables_after(applied)]
    tables = [quote(name) for name in [*names, "django_migrations"]]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(tables)}")
        _check_site_is_empty()  # again, since a server that was left running may have a player now
        cascade = "CASCADE" if connection.vendor == "postgresql" else ""
        for table in tables:
            cursor.execute(f"DROP TABLE {table} {cascade}")


def _migrate_to(migrations: list[Migration]) -> None:
    if connection.vendor == "postgresql":
        snapshots.lift_timeouts()
    # PostgreSQL alters no table whose foreign keys still wait to be checked.
    executor = MigrationExecutor(connection, lambda *_: connection.check_constraints())
    executor.migrate(migrations)


@contextlib.contextmanager
def _files_placed(backup: Backup) -> Iterator[None]:
    """Write the backup's files to the data folder, and undo that if the block fails.

    The files go first so that a restore which is killed can simply be run again.
    """
    folder = settings.SOLDLE_DATA_DIR
    with contextlib.ExitStack() as undo:
        for name in backup.files:
            path, content = folder / name, backup.file(name)
            if not path.exists():
                _write(path, content, undo)
            elif (present := path.read_bytes()) == content:
                continue
            elif name == files.KEY:
                # Keep the present key too, in case another database uses this folder.
                _write(folder / REPLACED_KEY, present, undo)
                _write(path, content, undo)
            else:
                raise CommandError(
                    f"{path} conflicts with the backup, so nothing was changed. Move it somewhere "
                    "else first."
                )
        yield
        undo.pop_all()


def _write(path: Path, content: bytes, undo: contextlib.ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.exists():
            parent.mkdir()
            undo.callback(parent.rmdir)
    if path.exists():
        undo.callback(path.write_bytes, path.read_bytes())
    else:
        undo.callback(path.unlink, missing_ok=True)
    with files.replacing(path) as file:
        file.write(content)
