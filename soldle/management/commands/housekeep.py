import logging
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, ProgrammingError

from soldle.jobs import JOBS

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run every background job once, or only those named."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("jobs", metavar="JOB", nargs="*", help=", ".join(JOBS))

    def handle(self, *args: Any, jobs: list[str], **options: Any) -> None:
        if unknown := [job for job in jobs if job not in JOBS]:
            raise CommandError(f"There is no job {unknown[0]!r}. Try: {', '.join(JOBS)}.")
        failed = []
        for job in jobs or JOBS:
            try:
                JOBS[job].run()
            except (OperationalError, ProgrammingError):
                raise  # the database is down or not set up, so the other jobs would fail too
            except Exception:
                logger.exception("%s failed", job)
                failed.append(job)
        if failed:
            raise CommandError(f"These jobs failed: {', '.join(failed)}.")
