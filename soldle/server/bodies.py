"""Reads a request's body on the event loop, within limits of time, size and disk space."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO

from a2wsgi.asgi_typing import Receive
from django.conf import settings

PATIENCE_SECONDS = 30
SLOWEST_BYTES_PER_SECOND = 1000
MEMORY_BYTES = 64 * 1024
MOST_ON_DISK = 8

logger = logging.getLogger(__name__)


class Disconnected(Exception):
    """The client left before its body was whole."""


class Refused(Exception):
    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


class BodyReader:
    """Keeps small bodies in memory, and a few large ones at a time on disk."""

    def __init__(self) -> None:
        self._on_disk: set[IO[bytes]] = set()

    def new_file(self) -> IO[bytes]:
        # Not in the system's temporary folder, which is often memory.
        return SpooledTemporaryFile(MEMORY_BYTES, dir=str(settings.SOLDLE_DATA_DIR))

    def discard(self, file: IO[bytes]) -> None:
        self._on_disk.discard(file)
        with contextlib.suppress(OSError):  # a full disk fails the last flush too
            file.close()

    async def fill(self, file: IO[bytes], receive: Receive, *, most: int) -> int:
        """Read the whole body into the file, and return its size. `most=0` means no limit."""
        size = 0
        try:
            async for chunk in _chunks(receive):
                size += len(chunk)
                if most and size > most:
                    raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
                if size > MEMORY_BYTES and file not in self._on_disk:
                    if len(self._on_disk) >= MOST_ON_DISK:
                        raise Refused(HTTPStatus.SERVICE_UNAVAILABLE)
                    self._on_disk.add(file)
                file.write(chunk)
            file.seek(0)
        except TimeoutError:
            raise Refused(HTTPStatus.REQUEST_TIMEOUT) from None
        except OSError as error:
            logger.error("Cannot keep an upload in the data folder: %s", error.strerror)
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE) from None
        return size


async def _chunks(receive: Receive) -> AsyncIterator[bytes]:
    """Yield the body's chunks. Each extends the deadline, so only a very slow upload times out."""
    now = asyncio.get_running_loop().time
    deadline = now() + PATIENCE_SECONDS
    while True:
        async with asyncio.timeout_at(deadline):
            message = await receive()
        if message["type"] != "http.request":
            raise Disconnected
        chunk = message.get("body", b"")
        yield chunk
        if not message.get("more_body"):
            return
        deadline = min(deadline + len(chunk) / SLOWEST_BYTES_PER_SECOND, now() + PATIENCE_SECONDS)
