"""Moves a site's rows as they are stored: `loaddata` would take a query or two for each word."""

import contextlib
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

FILLED_BY_MIGRATE = {"auth_permission", "django_content_type", "django_migrations"}
quote = connection.ops.quote_name


class Command(BaseCommand):
    help = "Copy a whole SQLite site into the empty PostgreSQL database that DATABASE_URL names."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            default=settings.SOLDLE_DATA_DIR / "soldle.sqlite3",
            help="default: the one in SOLDLE_DATA_DIR",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        _check_target_is_empty()
        try:
            read_only = f"{file.resolve().as_uri()}?mode=ro"
            with contextlib.closing(sqlite3.connect(read_only, uri=True)) as source:
                source.execute("BEGIN")  # every table as of one moment
                _check_source_is_current(source)
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
                rows = _copy_everything(source)
                has_key = _key_reads_sessions(source)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot read {file} as a Soldle database: {error}.") from None
        self.stdout.write(f"Copied {rows:,} rows. {file} is unchanged.")
        if not has_key:
            self.stderr.write(
                "The secret key is not the old site's, so guests would lose their games. "
                "Bring its secret-key file or its SECRET_KEY before you start the site."
            )


def _check_target_is_empty() -> None:
    with connection.cursor() as cursor:
        for table in sorted(set(connection.introspection.table_names()) - FILLED_BY_MIGRATE):
            cursor.execute(f"SELECT 1 FROM {quote(table)} LIMIT 1")
            if cursor.fetchone():
                raise CommandError(
                    f"The PostgreSQL database is not empty: {table} has rows. "
                    "Copy into a new one, before any `prepare` or `serve`."
                )


def _check_source_is_current(source: sqlite3.Connection) -> None:
    applied = set(source.execute("SELECT app, name FROM django_migrations"))
    loader = MigrationLoader(None)
    if set(loader.graph.nodes) - applied:
        raise CommandError(
            "The SQLite database is from an older Soldle. "
            "Run `soldle prepare` on it first, without DATABASE_URL."
        )
    if applied - set(loader.disk_migrations):
        raise CommandError("The SQLite database is from a newer Soldle. Upgrade this one first.")


@transaction.atomic
def _copy_everything(source: sqlite3.Connection) -> int:
    """In any order, since foreign keys are checked at the commit."""
    stored = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.can_migrate(connection)
    ]
    tables = ", ".join(quote(model._meta.db_table) for model in stored)
    with connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {tables}")  # `migrate` numbered the permissions its own way
        rows = sum(_copy_table(source, model) for model in stored)
        cursor.execute(f"ANALYZE {tables}")
    return rows


def _copy_table(source: sqlite3.Connection, model: type[models.Model]) -> int:
    table = model._meta.db_table
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = [quote(str(field.column)) for field in fields]
    # PostgreSQL reads each type as SQLite stores it, but would take a duration to be in seconds.
    values = [
        f"{column} || ' microseconds'" if isinstance(field, models.DurationField) else column
        for field, column in zip(fields, columns, strict=True)
    ]
    with connection.cursor() as cursor:
        try:
            with cursor.copy(f"COPY {quote(table)} ({', '.join(columns)}) FROM STDIN") as copy:
                for row in source.execute(f"SELECT {', '.join(values)} FROM {quote(table)}"):
                    copy.write_row(row)
        except psycopg.Error as error:  # such as a text past its max_length, which SQLite allows
            cause = str(error).partition("\n")[0]
            raise CommandError(f"Nothing was copied. A row of {table} failed: {cause}") from None
        rows: int = cursor.rowcount
        # Not the highest id left: a session may hold a deleted player's, who must stay deleted.
        last = source.execute("SELECT seq FROM sqlite_sequence WHERE name = ? AND seq", [table])
        if model._meta.auto_field and (found := last.fetchone()):
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [quote(table), model._meta.auto_field.column, found[0]],
            )
    return rows


def _key_reads_sessions(source: sqlite3.Connection) -> bool:
    newest = "SELECT session_data FROM django_session ORDER BY expire_date DESC LIMIT 1"
    try:
        for (data,) in source.execute(newest):
            signing.loads(data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
