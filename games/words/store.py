"""Writes many words at once."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection, transaction

from games.models import Word, WordList

BATCH = 1000


class Row(NamedTuple):
    """What a list says of one word. The fields are Word's."""

    key: str
    text: str
    role: str
    clue: str = ""
    frequency: float = 0


def read_rows(word_list: WordList, **filters: object) -> dict[str, Row]:
    values = word_list.words.filter(**filters).values_list(*Row._fields)
    return {row[0]: Row(*row) for row in values.iterator(chunk_size=10_000)}


@transaction.atomic
def write_rows(word_list: WordList, rows: Sequence[Row], *, edited: bool) -> None:
    """Add the words, or replace those with the same key.

    In SQL, because `bulk_create` spends five times as long building and compiling objects.
    """
    if not rows:
        return
    WordList.objects.filter(pk=word_list.pk).bump_version()
    columns = [f'"{name}"' for name in (*Row._fields, "length", "edited", "word_list_id")]
    placeholders = f"({', '.join(['%s'] * len(columns))})"
    replacements = ", ".join(f"{column} = excluded.{column}" for column in columns[1:-1])
    with connection.cursor() as cursor:
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            cursor.execute(
                f"INSERT INTO {Word._meta.db_table} ({', '.join(columns)}) "
                f"VALUES {', '.join([placeholders] * len(batch))} "
                f'ON CONFLICT ("word_list_id", "key") DO UPDATE SET {replacements}',
                [value for row in batch for value in (*row, len(row.key), edited, word_list.pk)],
            )
