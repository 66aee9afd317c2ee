"""What a worker keeps in memory, so that a guess need not read it again."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from cachetools import TTLCache

FRESH_SECONDS = 3
"""How long an edit can take to reach every worker."""

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
_memories: list["Memory[Any, Any]"] = []


class Memory(Generic[K, V]):
    """A bounded cache that threads can share."""

    def __init__(
        self, size: int, seconds: float = FRESH_SECONDS, weigh: Callable[[V], int] | None = None
    ) -> None:
        """`size` counts entries, or with `weigh` their weights."""
        self._cache: TTLCache[K, V] = TTLCache(size, seconds, getsizeof=weigh)
        self._lock = threading.Lock()
        _memories.append(self)

    def get(self, key: K) -> V | None:
        with self._lock:
            return self._cache.get(key)

    def keep(self, key: K, value: V) -> V:
        with self._lock:
            self._cache[key] = value
        return value

    def clear(self) -> None:
        with self._lock:
            self._cache.clear()


def forget_everything() -> None:
    for memory in _memories:
        memory.clear()
