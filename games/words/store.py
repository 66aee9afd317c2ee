"""Reads and writes many words at once.

Writes are in SQL, because an admin or a first start waits for them, and on SQLite so does every
guess. Writing 100,000 words holds SQLite's lock for a third of a second this way, and for ten
seconds through `bulk_create`.
"""

import contextlib
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, OuterRef

from games.models import RemovedWord, Word, WordList

BATCH = 20_000


class Row(NamedTuple):
    """What a list says of one word. The fields are Word's."""

    key: str
    text: str
    role: str
    clue: str = ""
    frequency: float = 0
    is_suggested: bool = True
    latitude: float | None = None
    longitude: float | None = None
    stands_for: str = ""
    definition: str = ""


def read_rows(word_list: WordList, **filters: object) -> dict[str, Row]:
    values = word_list.words.filter(**filters).values_list(*Row._fields)
    return {row[0]: Row(*row) for row in values.iterator(chunk_size=10_000)}


class Changes(NamedTuple):
    """Rows to write and keys to delete. Each is a list of SELECTs, with their parameters."""

    rows: list[tuple[str, list[str]]]
    deleted: list[tuple[str, list[str]]]

    @transaction.atomic
    def apply(self, word_list: WordList, *, edited: bool) -> None:
        """Write the rows, replacing any with the same key, and delete the keys.

        With `edited`, they count as an admin's changes, which no upgrade undoes.
        """
        if not (self.rows or self.deleted):
            return
        WordList.objects.filter(pk=word_list.pk).bump_version()
        words, removed = Word._meta.db_table, RemovedWord._meta.db_table
        columns = [f'"{name}"' for name in (*Row._fields, "length", "edited")]
        replacements = ", ".join(f"{column} = excluded.{column}" for column in columns[1:])
        with connection.cursor() as cursor:
            for select, parameters in self.rows:
                # "WHERE true" keeps SQLite from reading ON CONFLICT as part of a join.
                cursor.execute(
                    f"INSERT INTO {words} ({', '.join(columns)}, word_list_id)"
                    f' SELECT *, length("key"), %s, %s FROM ({select}) AS given WHERE true'
                    f' ON CONFLICT (word_list_id, "key") DO UPDATE SET {replacements}',
                    [edited, word_list.pk, *parameters],
                )
            for select, parameters in self.deleted:
                chosen = f'FROM {words} WHERE word_list_id = %s AND "key" IN ({select})'
                if edited:
                    cursor.execute(
                        f'INSERT INTO {removed} (word_list_id, "key")'
                        f' SELECT word_list_id, "key" {chosen} ON CONFLICT DO NOTHING',
                        [word_list.pk, *parameters],
                    )
                cursor.execute(f"DELETE {chosen}", [word_list.pk, *parameters])
        if self.rows:
            is_back = Exists(word_list.words.filter(key=OuterRef("key")))
            word_list.removed.filter(is_back).delete()


@contextlib.contextmanager
def prepare(rows: Iterable[Row], deleted: Iterable[str] = ()) -> Iterator[Changes]:
    """Do all the work on these changes that needs no lock."""
    rows = sorted(rows, key=lambda row: row.key)
    keys = [(_unpack(["key"]), [batch]) for batch in _as_json([[key] for key in sorted(deleted)])]
    if connection.vendor != "sqlite" or not rows:
        yield Changes([(_unpack(Row._fields), [batch]) for batch in _as_json(rows)], keys)
        return
    # Handing the rows over is half of the work, and a temporary table has a lock of its own.
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE IF EXISTS temp.staged_words")
        cursor.execute(f"CREATE TEMP TABLE staged_words AS {_unpack(Row._fields)}", ["[]"])
        cells = ", ".join(["%s"] * len(Row._fields))
        cursor.execute("SAVEPOINT staging")  # one commit for all; `atomic` would take the main lock
        try:
            cursor.executemany(f"INSERT INTO staged_words VALUES ({cells})", rows)
        finally:
            cursor.execute("RELEASE staging")
        yield Changes([("SELECT * FROM staged_words", [])], keys)
        cursor.execute("DROP TABLE staged_words")


def write_rows(
    word_list: WordList, rows: Iterable[Row], *, edited: bool, deleted: Iterable[str] = ()
) -> None:
    with prepare(rows, deleted) as changes:
        changes.apply(word_list, edited=edited)


def _as_json(rows: Sequence[Sequence[object]]) -> list[str]:
    return [json.dumps(rows[start : start + BATCH]) for start in range(0, len(rows), BATCH)]


def _unpack(fields: Sequence[str]) -> str:
    """A SELECT of these fields of Word from one parameter, a JSON array of rows."""
    if connection.vendor == "sqlite":
        cells = [f"json_extract(value, '$[{n}]') AS \"{name}\"" for n, name in enumerate(fields)]
        return f"SELECT {', '.join(cells)} FROM json_each(%s)"
    types = {field.name: field.db_type(connection) for field in Word._meta.fields}
    cells = [f'(value->>{n})::{types[name]} AS "{name}"' for n, name in enumerate(fields)]
    return f"SELECT {', '.join(cells)} FROM jsonb_array_elements(%s)"
