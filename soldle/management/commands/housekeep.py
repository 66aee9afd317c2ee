from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from soldle.jobs import JOBS


class Command(BaseCommand):
    help = "Run every background job once, or only those named."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("jobs", metavar="JOB", nargs="*", help=", ".join(JOBS))

    def handle(self, *args: Any, jobs: list[str], **options: Any) -> None:
        if unknown := [job for job in jobs if job not in JOBS]:
            raise CommandError(f"There is no job {unknown[0]!r}. Try: {', '.join(JOBS)}.")
        for job in jobs or JOBS:
            JOBS[job].run()
