import io
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandError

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
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")  # whatever the locale
        with suppress(BrokenPipeError):  # piped into `head`
            self.stdout.write(exporting.as_csv(lists[slug]), ending="")
