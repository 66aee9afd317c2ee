"""Django's database sessions, in the same table and format."""

from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold anything, a NUL included, and PostgreSQL would raise on that.
        is_well_formed = session_key and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_well_formed else None)

    def load(self) -> dict[str, Any]:
        """Read the session in raw SQL: every guess does, and the ORM costs more than the query."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT session_data FROM django_session"
                " WHERE session_key = %s AND expire_date > %s",
                [self.session_key, connection.ops.adapt_datetimefield_value(timezone.now())],
            )
            row = cursor.fetchone()
        return self.decode(row[0]) if row else super().load()
