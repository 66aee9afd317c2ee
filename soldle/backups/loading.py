"""Fills the site's tables with rows in the form that `snapshots` gives them."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Protocol

import psycopg
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection

from soldle.backups.schema import Table
from soldle.backups.snapshots import ROWS_AT_ONCE, Row, quote


class Source(Protocol):
    def rows(self, table: Table) -> Iterator[Row]: ...

    def last_id(self, table: Table) -> int: ...


def load(source: Source, tables: Sequence[Table]) -> int:
    """Replace the tables' rows with the source's, and return how many there are.

    Call it in a transaction, so that foreign keys are checked only once every table is filled.
    """
    names = [table.name for table in tables]
    insert = _copy if connection.vendor == "postgresql" else _insert
    # Migrations may have made rows of their own, such as permissions.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
    count = 0
    for table in tables:
        with _explaining_failure(f"A row of {table.name}"):
            count += insert(table, source.rows(table))
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {quote(table.name)}")
    _set_next_ids(source, tables)
    with _explaining_failure("A reference between rows"):
        connection.check_constraints()
    return count


def _set_next_ids(source: Source, tables: Iterable[Table]) -> None:
    """Set each table's next id past every id that the source ever used.

    The highest remaining id is not enough, because a session may still hold a deleted player's id.
    """
    with connection.cursor() as cursor:
        for table in tables:
            if not table.id_column:
                continue
            cursor.execute(f"SELECT max({quote(table.id_column)}) FROM {quote(table.name)}")
            last = max(cursor.fetchone()[0] or 0, source.last_id(table))
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table.name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table.name, last])
            else:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)",
                    [quote(table.name), table.id_column, last + 1],
                )


@contextlib.contextmanager
def _explaining_failure(subject: str) -> Iterator[None]:
    try:
        yield
    except (DatabaseError, psycopg.Error) as error:  # such as an overlong text from SQLite
        cause = str(error).partition("\n")[0]
        raise CommandError(f"Nothing was copied. {subject} failed: {cause}") from None


def _copy(table: Table, rows: Iterable[Row]) -> int:
    """Insert with COPY. PostgreSQL reads SQLite's form of each type, but durations need a unit."""
    if table.durations:
        rows = (_with_units(table, row) for row in rows)
    with connection.cursor() as cursor:
        with cursor.copy(f"COPY {_target(table)} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return int(cursor.rowcount)


def _with_units(table: Table, row: Row) -> Row:
    return [
        f"{value} microseconds" if column in table.durations and value is not None else value
        for column, value in zip(table.columns, row, strict=True)
    ]


def _insert(table: Table, rows: Iterator[Row]) -> int:
    values = ", ".join(["%s"] * len(table.columns))
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(f"INSERT INTO {_target(table)} VALUES ({values})", batch)
            count += len(batch)
    return count


def _target(table: Table) -> str:
    return f"{quote(table.name)} ({', '.join(map(quote, table.columns))})"
