"""Keeps a file while it is previewed, since a browser will not send it twice."""

from typing import NamedTuple

from django.core.cache import cache

KEPT_SECONDS = 3600


class Upload(NamedTuple):
    token: str
    name: str
    data: bytes


def keep(user_id: object, upload: Upload) -> None:
    """Cache an upload. Each user has only one, so that abandoned previews do not pile up."""
    cache.set(_key(user_id), upload, KEPT_SECONDS)


def find(user_id: object, token: str) -> Upload | None:
    upload: Upload | None = cache.get(_key(user_id))
    return upload if upload and upload.token == token else None


def _key(user_id: object) -> str:
    return f"set-upload:{user_id}"
