from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.management import word_files
from games.management.editions import find_edition
from games.schedule import plan_files


class Command(BaseCommand):
    help = "Write an edition's planned days to standard output as UTF-8 CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--edition", metavar="SLUG", required=True)

    def handle(self, *args: Any, edition: str, **options: Any) -> None:
        word_files.write_csv(self.stdout, plan_files.as_csv(find_edition(edition)))
