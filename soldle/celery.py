"""`celery -A soldle worker` and `celery -A soldle beat`. The web server never imports this."""

import logging
import os
import sys
from typing import Any

import django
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

django.setup()  # which finds the jobs
app = Celery("soldle")
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 5},
    task_ignore_result=True,
    worker_redirect_stdouts=False,
    # Keep the schedule in memory, because two beats cannot share a schedule file.
    beat_scheduler="celery.beat:Scheduler",
)
for name, job in JOBS.items():
    task, seconds = app.task(name=name)(job.run), job.every.total_seconds()
    app.add_periodic_task(seconds, task.s(), name=name, expires=seconds)


@signals.setup_logging.connect
def log_as_the_site_does(loglevel: int, **_: Any) -> None:
    """Keep Django's logging. With this receiver, Celery adds no handlers of its own."""
    logging.getLogger("celery").setLevel(loglevel)


logging.captureWarnings(True)


@signals.beat_init.connect
def run_every_job_at_start(sender: Any, **_: Any) -> None:
    """Beat would first wait a whole interval, so frequent restarts could starve an hourly job."""
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)
