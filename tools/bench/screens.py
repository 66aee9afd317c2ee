"""A room's event streams, read as a phone reads them, all on one event loop."""

import asyncio
import re
import time
from functools import cache

from django.conf import settings

from tools.bench.processes import LOOPBACK, BenchError

GRID = re.compile(rb'<li data-seat="(\d+)" data-status(.*?)</li>')
WORD_LENGTH = 5


class Screen:
    """Only notes when each event came. Parsing waits, since it would take the server's cores."""

    def __init__(self, port: int, path: str, session: str) -> None:
        self.is_connected = asyncio.Event()
        self.connections = 0
        self.bytes_read = 0
        self.key = ""
        """That of the stage which the page should be showing."""
        self._port = port
        self._request = (
            f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\nAccept: text/event-stream\r\n"
            f"Accept-Encoding: gzip\r\nConnection: close\r\n"
            f"Cookie: {settings.SESSION_COOKIE_NAME}={session}\r\n\r\n"
        ).encode()
        self._events: list[tuple[float, bytes]] = []

    async def watch(self) -> None:
        """Until cancelled. When the server ends a stream, wait as it says and open another."""
        while True:
            reader, writer = await asyncio.open_connection(LOOPBACK, self._port)
            self.connections += 1
            try:
                writer.write(self._request)
                retry_ms = await self._read(reader)
            finally:
                writer.close()
            await asyncio.sleep(retry_ms / 1000)

    def sightings(self) -> dict[tuple[int, int], float]:
        """When it first showed each seat with each number of rows. It shows only the leaders."""
        return {grid: moment for moment, line in reversed(self._events) for grid in _grids(line)}

    async def _read(self, reader: asyncio.StreamReader) -> int:
        head = await reader.readuntil(b"\r\n\r\n")
        if b"transfer-encoding: chunked" not in head.lower():
            raise BenchError(f"A stream was refused: {head.decode()}")
        retry_ms = 0
        while size := int(await reader.readline(), 16):
            self.bytes_read += size
            for line in (await reader.readexactly(size + len("\r\n"))).split(b"\n"):
                if line.startswith(b"data: <"):
                    self._events.append((time.perf_counter(), _shared(line)))
                    self.is_connected.set()
                elif line.startswith(b"id: "):
                    self.key = line.removeprefix(b"id: ").decode()
                elif line.startswith(b"retry: "):
                    retry_ms = int(line.removeprefix(b"retry: "))
        return retry_ms


@cache
def _shared(line: bytes) -> bytes:
    """One copy for all the screens that were sent it."""
    return line


@cache
def _grids(line: bytes) -> list[tuple[int, int]]:
    """Each grid's seat, and how many rows it has."""
    return [
        (int(seat), grid.count(b"data-state") // WORD_LENGTH) for seat, grid in GRID.findall(line)
    ]
