from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from games.languages import languages
from games.management import word_files
from games.models import Role, WordList
from games.words import importing
from games.words.files import names, reader
from games.words.files.table import FileError

SHOWN_MISSING = 5
PHRASES = "Give --phrases to import words with spaces, hyphens or apostrophes."
DATES = (
    "The file has dates, which this command does not plan. To give each day its word, run "
    "soldle import_schedule FILE --edition SLUG."
)


class Command(BaseCommand):
    help = "Import words from plain text, CSV, TSV, a workbook (xlsx, xls, ods) or JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        word_files.add_arguments(parser, names.MEANINGS, "word,clue,-")
        parser.add_argument("--list", metavar="SLUG", required=True)
        parser.add_argument("--language", metavar="CODE", help="creates the list if it is missing")
        parser.add_argument("--role", choices=Role.values, help="the role for rows that have none")
        parser.add_argument(
            "--phrases", action="store_true", help="allow spaces, hyphens and apostrophes in words"
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help="remove words that are in the list but not in the file",
        )

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        word_list = _find_list(options["list"], options["language"])
        step = importing.preview if dry_run else importing.carry_out
        how = word_files.reader_options(options, names.MEANINGS)
        alphabet = word_list.alphabet.for_phrases if options["phrases"] else None
        try:
            reading = reader.read(
                word_files.contents(file), languages()[word_list.language], how, alphabet=alphabet
            )
            if reading.needs_phrases:
                reading.notes.append(PHRASES)
            if reading.has_dates(word_list.language):
                reading.notes.append(DATES)
            _require_words(reading)
            plan = step(word_list, reading, role=options["role"], replace=options["replace"])
        except reader.Unsure as unsure:
            raise CommandError(f"{unsure} {_advice(unsure.reading)}") from None
        except FileError as error:
            raise CommandError(error) from None
        for note in plan.notes + plan.warnings:
            self.stdout.write(note)
        for line, reason in sorted(reading.rejected + reading.duplicates + reading.skipped):
            self.stdout.write(f"{reading.unit} {line}: {reason}")
        if plan.missing:
            first = ", ".join(row.text for row in plan.missing[:SHOWN_MISSING])
            fate = "" if plan.replaces else " They stay, unless you give --replace."
            count = len(plan.missing)
            self.stdout.write(
                f"The file lacks {count:,} of the list's words, such as {first}.{fate}"
            )
        outcome = "Dry run, nothing written to" if dry_run else "Imported into"
        self.stdout.write(f"{outcome} {word_list.slug}: {plan.summary}.")


def _require_words(reading: reader.Reading) -> None:
    """Refuse a file that gives no word, saying how it was read and which option may help."""
    try:
        importing.require_words(reading)
    except FileError as error:
        advice = [_advice(reading)] if len(reading.options.columns) > 1 else []
        raise CommandError(" ".join([str(error), *reading.notes, *advice])) from None


def _advice(reading: reader.Reading) -> str:
    columns = reading.options.columns
    example = ",".join(columns) if columns.count(names.WORD) == 1 else "word,clue"
    return (
        f"Say what the columns hold, as in --columns={example}, "
        "or give --columns words if every cell is a word."
    )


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
