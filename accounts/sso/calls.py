"""The errors of a call to the provider, and a pause in calls after one has timed out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

PAUSE_SECONDS = 5
"""How long calls fail at once after a timeout, so that waiting players do not each time out."""


class Unreachable(Exception):
    """The provider did not answer, or answered with a server error."""


class TimedOut(Unreachable):
    pass


class Refused(Exception):
    """The provider answered, but not with a sign-in that can be trusted."""


class CircuitBreaker:
    def __init__(self) -> None:
        self._paused_until = 0.0

    @contextmanager
    def calling(self) -> Iterator[None]:
        """Wrap calls to the provider. Raises Unreachable at once if one has just timed out."""
        if time.monotonic() < self._paused_until:
            raise Unreachable("it timed out a moment ago")
        try:
            yield
        except TimedOut:
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            raise


breaker = CircuitBreaker()
