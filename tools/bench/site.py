"""A running site, and the CPU that work on it costs."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import psutil

from tools.bench.cpu import cpu_seconds

SETTLE_SECONDS = 0.003
T = TypeVar("T")


@dataclass(frozen=True)
class Site:
    port: int
    database_url: str
    server_pid: int
    store_pids: tuple[int, ...]

    def cost(self, work: Callable[[T], object], items: Sequence[T]) -> float:
        """CPU seconds for each item: the server's, PostgreSQL's and Redis's together."""
        before = self._cpu_seconds()
        for item in items:
            work(item)
        return (self._cpu_seconds() - before) / len(items)

    def workers(self) -> list[psutil.Process]:
        """The server's children that hold a connection, so ask after some requests."""
        children = psutil.Process(self.server_pid).children()
        return [child for child in children if child.net_connections("tcp")]

    def _cpu_seconds(self) -> float:
        time.sleep(SETTLE_SECONDS)  # a server still has work to do after its reply
        return cpu_seconds([self.server_pid, *self.store_pids])
