"""How a view asks the server to keep its reply open, as a stream of server-sent events.

The view checks its visitor, answers with one event, and leaves a `Source` in `request.META`.
`soldle serve` then streams from that source. Any other server sends the one event, and the browser
asks again, which is polling.
"""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from typing import ParamSpec, Protocol, TypeVar

SOURCE = "soldle.stream"
"""The key in `request.META`."""
RETRY_MS = 1000
"""How long a browser waits to ask again, once a stream has ended."""

P = ParamSpec("P")
T = TypeVar("T")


class Subscription:
    """One open stream. It holds only the latest event, so a slow reader delays nobody."""

    def __init__(self, event: bytes) -> None:
        self.event = event
        self.has_ended = False
        self.changed = asyncio.Event()

    def publish(self, event: bytes) -> None:
        self.event = event
        self.changed.set()

    def end(self) -> None:
        self.has_ended = True
        self.changed.set()

    def heartbeat(self) -> bytes:
        """What a quiet stream is sent, to keep it open. A browser ignores this comment."""
        return b":\n\n"


class Database(Hashable, Protocol):
    """Lets code on the event loop use the ORM."""

    async def run(self, read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T: ...

    def disconnect(self) -> None: ...


class Source(Protocol):
    """One visitor's events. The server limits the streams of each player and each address."""

    @property
    def player_id(self) -> int | None: ...

    @property
    def address(self) -> str: ...

    def subscribe(self, database: Database) -> AbstractContextManager[Subscription]: ...


def retry(wait_ms: int = RETRY_MS) -> bytes:
    return f"retry: {wait_ms}\n".encode()
