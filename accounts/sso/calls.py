"""The errors of a call to the provider, and a gate that keeps a slow one from using all threads."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

PAUSE_SECONDS = 5
"""How long calls fail at once after a timeout, so that waiting players do not each time out."""


class Busy(Exception):
    """Another thread of this worker is calling the provider."""


class Unreachable(Exception):
    """The provider did not answer, or answered with a server error."""


class TimedOut(Unreachable):
    pass


class Refused(Exception):
    """The provider answered, but not with a sign-in that can be trusted."""


class Gate:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._paused_until = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Let one thread call the provider. Others never wait: they get Busy or Unreachable."""
        if time.monotonic() < self._paused_until:
            raise Unreachable("it timed out a moment ago")
        if not self._lock.acquire(blocking=False):
            raise Busy
        try:
            yield
        except TimedOut:
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            raise
        finally:
            self._lock.release()


gate = Gate()
