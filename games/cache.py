"""A cache in each worker's own memory, which saves a guess from repeating queries."""

import threading
import time
from collections.abc import Callable, Hashable, MutableMapping
from typing import Any, ParamSpec, TypeVar

import cachetools
from cachetools.keys import hashkey

FRESH_SECONDS = 3
"""How long an edit can take to reach every worker."""
DAY_SECONDS = 24 * 3600

P = ParamSpec("P")
R = TypeVar("R")
_functions: list[Any] = []


def cached(
    size: int,
    seconds: float = FRESH_SECONDS,
    *,
    weigh: Callable[[Any], int] | None = None,
    key: Callable[..., Hashable] = hashkey,
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Cache a function's results for `seconds`.

    `size` is the most results to keep or, with `weigh`, the most that their weights may add up to.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        cache: MutableMapping[Hashable, R] = cachetools.TTLCache(size, seconds, _now, weigh)
        wrapper = cachetools.cached(cache, key, threading.Lock())(function)
        _functions.append(wrapper)
        return wrapper

    return decorate


def discard(function: Any, *arguments: Hashable) -> None:
    """Forget a cached function's result for these arguments."""
    with function.cache_lock:
        function.cache.pop(function.cache_key(*arguments), None)


def clear_all() -> None:
    for function in _functions:
        function.cache_clear()


def _now() -> float:
    return time.monotonic()
