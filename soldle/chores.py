"""Stands in for Celery on a site that has no Redis."""

import subprocess
import sys
import threading
import time

FIRST_SECONDS = 2
EVERY_SECONDS = 3600


def start() -> None:
    threading.Thread(target=_repeat, name="chores", daemon=True).start()


def _repeat() -> None:
    time.sleep(FIRST_SECONDS)  # let the workers fork first
    while True:
        # A process of its own, so that the one that forks workers never holds a connection.
        subprocess.run([sys.executable, "-m", "soldle", "housekeep"], check=False)
        time.sleep(EVERY_SECONDS)
