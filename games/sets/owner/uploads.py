"""Keeps a previewed file, so that it can be read another way: a browser will not send it twice."""

import secrets

from django.core.cache import cache

KEPT_SECONDS = 3600


def keep(user_id: object, data: bytes) -> str:
    """Cache a file and return its token. A user has only one, so that they do not pile up."""
    token = secrets.token_urlsafe()
    cache.set(_key(user_id), {token: data}, KEPT_SECONDS)
    return token


def find(user_id: object, token: str) -> bytes | None:
    kept: dict[str, bytes] = cache.get(_key(user_id), {})
    return kept.get(token)


def _key(user_id: object) -> str:
    return f"set-file:{user_id}"
