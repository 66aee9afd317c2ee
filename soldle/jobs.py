"""Background jobs: how an app declares one, and the thread that runs them outside Celery.

A job is a function with `@job` in an installed app's `jobs.py`. Celery runs them all on a site with
Redis, and `soldle serve` does on a site without. Each must be safe to repeat, and to run on two
machines at once.
"""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import TypeVar

from django.db import connections

logger = logging.getLogger(__name__)

DELAY_AFTER_ERROR = timedelta(seconds=30)

Work = Callable[[], timedelta | None]
W = TypeVar("W", bound=Work)


@dataclass(frozen=True)
class Job:
    run: Work
    every: timedelta


JOBS: dict[str, Job] = {}
"""Every job by name, in the order of INSTALLED_APPS. Filled as Django starts."""


def job(name: str, *, every: timedelta) -> Callable[[W], W]:
    """Register a function as a job. `name` is its Celery task, and what `housekeep` calls it."""

    def register(function: W) -> W:
        JOBS[name] = Job(function, every)
        return function

    return register


def run_now(function: Work) -> None:
    """Run a job at once in a thread of this process, which needs neither Redis nor Celery.

    If the job returns a delay, it is run again after that delay.
    """
    _runner_for(function).wake()


class Runner:
    """A thread that calls `work` after `delay`, and again after each delay that `work` returns.

    With no delay, it waits to be woken.
    """

    def __init__(self, work: Work, delay: timedelta | None = None) -> None:
        self._work = work
        self._woken = threading.Event()
        threading.Thread(target=self._loop, args=[delay], name=work.__name__, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def _loop(self, delay: timedelta | None) -> None:
        while True:
            self._woken.wait(None if delay is None else delay.total_seconds())
            self._woken.clear()
            try:
                delay = self._work()
            except Exception:  # the thread must outlive a restart of the database, for example
                logger.exception("%s failed, and will be tried again", self._work.__name__)
                delay = DELAY_AFTER_ERROR
            finally:
                connections.close_all()


_runner_for = cache(Runner)
