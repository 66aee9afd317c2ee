"""Keeps messages in the session, each once, so that a double tap does not say "Saved" twice."""

from django.contrib.messages.storage import session
from django.contrib.messages.storage.base import Message


class SessionStorage(session.SessionStorage):
    def add(self, level: int, message: str, extra_tags: str | None = "") -> None:
        if Message(level, str(message)) not in self:
            super().add(level, message, extra_tags)
