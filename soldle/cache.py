"""Django's database cache, except that a failed write raises.

Django's returns False, which allauth takes for a lock that is held. On a full disk, a first sign-in
would then be told of too many attempts.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.core.cache.backends import db
from django.db import InternalError, OperationalError, connection, transaction
from django.utils import timezone


class DatabaseCache(db.DatabaseCache):
    def add(self, *args: Any, **kwargs: Any) -> bool:
        with _raising_failures():
            return super().add(*args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> None:
        with _raising_failures():
            super().set(*args, **kwargs)

    def clear_expired(self) -> None:
        """Delete expired entries, whose keys hold IP addresses. Django waits for a full table."""
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {table} WHERE expires < %s", [now])


@contextlib.contextmanager
def _raising_failures() -> Iterator[None]:
    """Raise the database errors that Django's cache swallows.

    An IntegrityError is left out: it only means that another request wrote the key first.
    """
    failures: list[Exception] = []

    def note_failure(execute: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return execute(*arguments)
        except (InternalError, OperationalError) as error:
            failures.append(error)
            raise

    # SQLite reports a full disk on commit, so commit here, outside the cache's own `except`.
    with transaction.atomic(), connection.execute_wrapper(note_failure):
        yield
        if failures:
            raise failures[0]
