from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.management import word_files
from games.models import WordList
from games.words import exporting


class Command(BaseCommand):
    help = "Write a list's words to standard output as UTF-8 CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", metavar="SLUG", required=True)

    def handle(self, *args: Any, **options: Any) -> None:
        lists = {each.slug: each for each in WordList.objects.all()}
        if (slug := options["list"]) not in lists:
            raise CommandError(f"There is no list {slug!r}. Try: {', '.join(lists)}.")
        word_files.write_csv(self.stdout, exporting.as_csv(lists[slug]))
