"""Runs the background jobs on a site that has no Redis, and so no Celery."""

import os
import subprocess
import sys
import time
from datetime import timedelta

from soldle.jobs import JOBS, Runner

FIRST_DELAY = timedelta(seconds=2)
"""Lets the web workers fork first."""


def start() -> None:
    due_at = dict.fromkeys(JOBS, 0.0)

    def run_due_jobs() -> timedelta:
        now = time.monotonic()
        if due := [name for name, moment in due_at.items() if moment <= now]:
            due_at.update({name: now + JOBS[name].every.total_seconds() for name in due})
            _housekeep(due)
        return timedelta(seconds=max(min(due_at.values()) - time.monotonic(), 0))

    Runner(run_due_jobs, FIRST_DELAY)


def _housekeep(names: list[str]) -> None:
    """Run jobs in a child, because the process that forks workers must hold no connection.

    The child imports from the same places as this process. `-P` keeps the working folder out.
    """
    command = [sys.executable, "-P", "-m", "soldle", "housekeep", *names]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, check=False)
