import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from games.languages import languages
from games.models import Role, WordList
from games.words import importing
from games.words.files import reader
from games.words.files.table import MAX_BYTES, FileError


class Command(BaseCommand):
    help = "Import words from plain text, CSV, TSV, xlsx or a JSON array."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or - for standard input")
        parser.add_argument("--list", metavar="SLUG", required=True)
        parser.add_argument("--language", metavar="CODE", help="creates the list if it is missing")
        parser.add_argument("--role", choices=Role.values, help="for rows that have none")
        parser.add_argument("--dry-run", action="store_true", help="report, but write nothing")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        word_list = _find_list(options["list"], options["language"])
        step = importing.preview if dry_run else importing.carry_out
        try:
            reading = reader.read(_contents(file), languages()[word_list.language])
            importing.require_words(reading)
            plan = step(word_list, reading, role=options["role"])
        except FileError as error:
            raise CommandError(error) from None
        for note in plan.notes:
            self.stdout.write(note)
        for line, reason in sorted(reading.rejected + reading.duplicates):
            self.stdout.write(f"{reading.unit} {line}: {reason}")
        outcome = "Dry run, nothing written to" if dry_run else "Imported into"
        self.stdout.write(f"{outcome} {word_list.slug}: {plan.summary}.")


def _find_list(slug: str, language: str | None) -> WordList:
    if language is not None and language not in languages():
        raise CommandError(f"There is no language {language!r}. Try: {', '.join(languages())}.")
    try:
        WordList._meta.get_field("slug").clean(slug, None)
    except ValidationError:
        raise CommandError(f"{slug!r} is not a slug. Use up to 50 of a-z, 0-9, - and _.") from None
    if word_list := WordList.objects.filter(slug=slug).first():
        if language not in {None, word_list.language}:
            raise CommandError(f"The list {slug!r} is in {word_list.language}, not {language}.")
        return word_list
    if language is None:
        raise CommandError(f"There is no list {slug!r}. Give --language CODE to create it.")
    return importing.draft_list(slug=slug, name=slug, language=language)


def _contents(file: str) -> bytes:
    """No more than it takes to tell that the file is too large."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
