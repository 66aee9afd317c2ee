"""Many players at once, and how long they wait."""

import statistics
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tools.bench.browser import Browser

T = TypeVar("T")


def together(play: Callable[[Browser], T], browsers: Iterable[Browser], *, at_once: int) -> list[T]:
    pool = ThreadPoolExecutor(at_once)
    try:
        return list(pool.map(play, browsers))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def percentiles(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"p50 {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms"
