from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError

from games import schedule
from games.management.editions import find_edition
from games.schedule.pins import pin_and_warn


class Command(BaseCommand):
    help = "Set a day's word by hand. Not possible once someone has played that day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "edition", metavar="EDITION", help="the edition's address, such as classic"
        )
        parser.add_argument("day", metavar="DATE", help="YYYY-MM-DD")
        parser.add_argument("words", metavar="WORD", nargs="+", help="one word for each board")

    def handle(self, *args: Any, edition: str, day: str, words: list[str], **options: Any) -> None:
        try:
            parsed = date.fromisoformat(day)
        except ValueError:
            raise CommandError(f"{day!r} is not a date. Write it as YYYY-MM-DD.") from None
        try:
            _, warnings = pin_and_warn(find_edition(edition), parsed, words)
        except schedule.ScheduleError as error:
            raise CommandError(error) from None
        for warning in warnings:
            self.stderr.write(f"Warning: {warning.message}", self.style.WARNING)
        self.stdout.write(f"Pinned {edition} for {parsed}.")
