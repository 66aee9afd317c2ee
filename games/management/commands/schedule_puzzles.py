from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games import schedule
from games.models import Edition

MAX_DAYS = 3660


class Command(BaseCommand):
    help = "Pick the words for the coming days of every active edition."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days", type=int, default=schedule.DAYS_AHEAD, help="how many days ahead to pick"
        )

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 0 <= days <= MAX_DAYS:
            raise CommandError(f"--days must be from 0 to {MAX_DAYS}, not {days}.")
        failures = []
        for edition in Edition.objects.filter(is_active=True):
            try:
                self.stdout.write(f"{edition.slug}: {schedule.deal_ahead(edition, days)} dealt")
            except schedule.ScheduleError as error:
                failures.append(f"{edition.slug}: {error}")
        if failures:
            raise CommandError(" ".join(failures))
