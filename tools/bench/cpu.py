"""The CPU time that process trees have used."""

import contextlib
import sys
import time
from collections.abc import Iterable

import psutil


def cpu_seconds(roots: Iterable[int]) -> float:
    total = 0.0
    for root in map(psutil.Process, roots):
        for process in [root, *root.children(recursive=True)]:
            # One that has just ended is counted by its parent.
            with contextlib.suppress(psutil.NoSuchProcess, OSError):
                total += _used_by(process)
    return total


def _used_by(process: psutil.Process) -> float:
    times = process.cpu_times()
    ended_children = times.children_user + times.children_system
    if sys.platform != "linux":
        return times.user + times.system + ended_children
    # Linux gives those in ticks of 10 ms. The process's CPU clock counts nanoseconds and, unlike
    # schedstat, keeps the threads that have ended. This is the id from clock_getcpuclockid(3).
    return time.clock_gettime(~process.pid << 3 | 2) + ended_children
