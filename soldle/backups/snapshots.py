"""Reads a database as of one moment, without making any writer wait.

From either database, values come as Django stores them in SQLite: times as text in UTC, JSON as
text, UUIDs as 32 hex digits, and durations in microseconds. Rows are read without the ORM, which
would take many times as long.
"""

import contextlib
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import UUID

from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.core.management import CommandError
from django.db import connection, transaction

from soldle.backups.schema import Migration, Table

Row = Sequence[Any]
ROWS_AT_ONCE = 2000
AS_IN_SQLITE: dict[type, Callable[[Any], Any]] = {
    datetime: lambda moment: str(moment.astimezone(UTC).replace(tzinfo=None)),
    date: str,
    time: str,
    timedelta: lambda duration: duration // timedelta(microseconds=1),
    Decimal: str,
    UUID: lambda uuid: uuid.hex,
}
quote = connection.ops.quote_name


class Snapshot(ABC):
    @abstractmethod
    def select(self, sql: str) -> Iterator[Row]: ...

    @abstractmethod
    def last_id(self, table: Table) -> int:
        """The highest id ever given, which may be a deleted row's. 0 if there has been none."""

    def migrations(self) -> list[Migration]:
        applied = self.select("SELECT app, name FROM django_migrations ORDER BY id")
        return [(app, name) for app, name in applied]

    def rows(self, table: Table) -> Iterator[Row]:
        # With the table's name, or SQLite would take a missing column for a string.
        columns = ", ".join(f"{quote(table.name)}.{quote(column)}" for column in table.columns)
        return self.select(f"SELECT {columns} FROM {quote(table.name)}")

    def key_reads_sessions(self) -> bool:
        """Whether this process has the secret key that the site last used."""
        newest = "SELECT session_data FROM django_session ORDER BY expire_date DESC LIMIT 1"
        try:
            for (data,) in list(self.select(newest)):
                signing.loads(data, salt=SessionStore().key_salt)
        except signing.BadSignature:
            return False
        return True


class SQLiteSnapshot(Snapshot):
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def select(self, sql: str) -> Iterator[Row]:
        return self.database.execute(sql)

    def last_id(self, table: Table) -> int:
        last_ids = dict(self.database.execute("SELECT name, seq FROM sqlite_sequence"))
        return int(last_ids.get(table.name, 0))


class PostgreSQLSnapshot(Snapshot):
    def select(self, sql: str) -> Iterator[Row]:
        # A cursor on the server is safe behind PgBouncer too, within one transaction.
        with connection.chunked_cursor() as cursor:
            cursor.execute(sql)
            while rows := cursor.fetchmany(ROWS_AT_ONCE):
                for row in rows:
                    yield [
                        convert(value) if (convert := AS_IN_SQLITE.get(type(value))) else value
                        for value in row
                    ]

    def last_id(self, table: Table) -> int:
        if not table.id_column:
            return 0
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_get_serial_sequence(%s, %s)", [quote(table.name), table.id_column]
            )
            [sequence] = cursor.fetchone()
            cursor.execute(f"SELECT last_value, is_called FROM {sequence}")
            value, is_used = cursor.fetchone()
        return int(value if is_used else value - 1)


def of_site() -> contextlib.AbstractContextManager[Snapshot]:
    if connection.vendor == "sqlite":
        return of_sqlite_file(Path(connection.settings_dict["NAME"]))
    return _of_postgresql()


@contextlib.contextmanager
def of_sqlite_file(file: Path) -> Iterator[Snapshot]:
    """A snapshot on its own connection, since Django's transactions take the write lock."""
    try:
        read_only = f"{file.resolve().as_uri()}?mode=ro"
        with contextlib.closing(sqlite3.connect(read_only, uri=True)) as database:
            database.execute("BEGIN")
            yield SQLiteSnapshot(database)
    except sqlite3.Error as error:
        raise CommandError(f"Cannot read {file} as a Soldle database: {error}.") from None


@contextlib.contextmanager
def _of_postgresql() -> Iterator[Snapshot]:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        lift_timeouts()
        yield PostgreSQLSnapshot()


def lift_timeouts() -> None:
    """Turn off PostgreSQL's timeouts for this transaction. They are meant for requests."""
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL statement_timeout = 0")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
