"""Starts a web worker that cannot outlive its server."""

import gc
import multiprocessing
import os
import pkgutil
import threading
from typing import Any

from django.conf import settings

from soldle.jobs import run_now


def load(target: str) -> Any:
    threading.Thread(target=_end_with_server, name="orphan watch", daemon=True).start()
    application = pkgutil.resolve_name(target)
    _resume_mail()
    gc.freeze()  # so that no request waits while the collector scans all that was imported
    return application


def _resume_mail() -> None:
    """Send any mail that was left from before a restart, even if Celery is not running."""
    from accounts.jobs import send_mail  # here, because it needs Django to be set up

    if settings.SOLDLE_SENDS_MAIL:
        run_now(send_mail)


def _end_with_server() -> None:
    """Exit when the server does. After `kill -9`, its workers would otherwise keep the port."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
