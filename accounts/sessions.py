"""Django's database sessions, in the same table and format, with two queries made cheaper."""

from typing import Any

from django.contrib.sessions.backends import base, db
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.compiled import CompiledRead

_read = CompiledRead(
    lambda key: Session.objects.filter(pk=key).values_list("session_data", "expire_date")
)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        # A cookie can hold anything, a NUL included, and PostgreSQL would raise on that.
        key = self.session_key or ""
        for data, expires in _read(key) if key.isascii() and key.isalnum() else []:
            if expires > timezone.now():
                return self.decode(data)
        self._session_key = None
        return {}

    def _get_new_session_key(self) -> str:
        """Without first asking whether it is free: `create` tries again if the insert says not."""
        return get_random_string(32, base.VALID_KEY_CHARS)
