"""Reads that every guess makes, compiled once: the ORM takes longer to write one than to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet

_PLACEHOLDERS = 1_234_567_001


class CompiledRead:
    """A `values_list` query whose only variables are primary keys.

    `build` gets a stand-in for each key, and is called on first use.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[Any, str, tuple[Any, ...], dict[int, Any]]:
        ids = range(_PLACEHOLDERS, _PLACEHOLDERS + self._build.__code__.co_argcount)
        compiler = self._build(*ids).query.get_compiler(connection.alias)
        sql, parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        return compiler, sql, tuple(parameters), compiler.get_converters(columns)

    def __call__(self, *ids: int | str) -> list[Any]:
        compiler, sql, parameters, converters = self._compiled
        real = {str(stand_in): each for stand_in, each in enumerate(ids, _PLACEHOLDERS)}
        with connection.cursor() as cursor:
            cursor.execute(sql, [real.get(str(value), value) for value in parameters])
            rows: list[Any] = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters)) if converters else rows
