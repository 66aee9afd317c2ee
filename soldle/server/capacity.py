"""How many workers and connections this machine allows."""

import contextlib
import math
import os
import sys
from pathlib import Path

MOST_WORKERS = 8
MOST_CONNECTIONS = 4096
OTHER_FILES = 128
"""Open files set aside for a worker's databases, uploads and static files."""
CGROUP = Path("/sys/fs/cgroup")
CPU_LIMIT_FILES = [["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]]
"""Where cgroups v2 and v1 keep a container's CPU limit, as a quota and a period."""


def workers() -> int:
    """One for each core, within the process's affinity and its container's CPU limit."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _container_cores() or cores, MOST_WORKERS)


def _container_cores() -> int | None:
    for names in CPU_LIMIT_FILES:
        # With no limit, the files are missing or the quota is "max" (v2) or -1 (v1).
        with contextlib.suppress(OSError, ValueError):
            quota, period = map(int, " ".join((CGROUP / n).read_text() for n in names).split())
            return math.ceil(quota / period) if quota > 0 else None
    return None


def make_room_for_connections() -> int:
    """Raise the limit on open files, and return how many connections a worker may hold."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - OTHER_FILES, 1)


def streams() -> int:
    """The most event streams for a worker: a third of its connections, leaving room for guesses."""
    return max(make_room_for_connections() // 3, 1)
