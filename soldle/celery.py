"""`celery -A soldle worker` and `celery -A soldle beat`. The web server never imports this."""

import logging
import os
import sys
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from soldle.jobs import JOBS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "soldle.settings")

try:
    if not settings.REDIS_URL:  # Celery would dial AMQP on localhost
        sys.exit("soldle: Celery needs REDIS_URL. Without it, `soldle serve` does the same jobs.")
except ImproperlyConfigured as error:
    sys.exit(f"soldle: {error}")

app = Celery("soldle", include=["accounts.tasks", "games.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 5},
    task_ignore_result=True,
    worker_redirect_stdouts=False,
    # In memory: the jobs need no record, and two beats cannot share a schedule file.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        task: {"task": task, "schedule": interval, "options": {"expires": interval.total_seconds()}}
        for task, interval in JOBS.items()
    },
)


@signals.setup_logging.connect
def log_as_the_site_does(loglevel: int, **_: Any) -> None:
    """With a receiver here, Celery adds no handlers of its own, which write to standard error."""
    logging.getLogger("celery").setLevel(loglevel)


logging.captureWarnings(True)


@signals.beat_init.connect
def make_up_for_missed_ticks(sender: Any, **_: Any) -> None:
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)
