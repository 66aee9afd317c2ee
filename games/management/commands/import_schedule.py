from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.management import word_files
from games.management.editions import find_edition
from games.schedule import plan_files
from games.schedule.plans import CheckedDay, PlanError, check_plan, store_plan, summary
from games.words.files import dates, names
from games.words.files.table import FileError


class Command(BaseCommand):
    help = "Plan an edition's days from a file of dates, words, clues, notes and links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        word_files.add_arguments(parser, names.PLAN_MEANINGS, "date,word,-,clue")
        parser.add_argument("--edition", metavar="SLUG", required=True)
        parser.add_argument(
            "--date-order", choices=dates.ORDERS, help="whether the day or the month comes first"
        )
        parser.add_argument(
            "--start",
            metavar="YYYY-MM-DD",
            type=date.fromisoformat,
            help="the first day to fill, for a file with no dates",
        )

    def handle(self, *args: Any, dry_run: bool, start: date | None, **options: Any) -> None:
        edition, order = find_edition(options["edition"]), options["date_order"] or ""
        how = word_files.reader_options(options, names.PLAN_MEANINGS)
        try:
            data = word_files.contents(options["file"])
            plan = plan_files.read(data, edition, how, order=order, start=start)
        except FileError as error:
            raise CommandError(error) from None
        _require_answers(plan, order, start)
        reading = plan.reading
        try:
            days = (check_plan if dry_run or reading.rejected else store_plan)(edition, plan.days)
        except PlanError as error:
            days = error.days

        for note in reading.notes:
            self.stdout.write(note)
        numbered = list(zip(plan.lines, days, strict=True))
        warnings = [(line, each.message) for line, day in numbered for each in day.warnings]
        for line, reason in sorted([*reading.skipped, *warnings]):
            self.stdout.write(f"{reading.unit} {line}: {reason}")
        errors = [(line, error) for line, day in numbered for error in day.errors]
        if errors := sorted([*reading.rejected, *errors]):
            reasons = (f"{reading.unit} {line}: {reason}" for line, reason in errors)
            raise CommandError("\n".join(["Nothing was planned.", *reasons]))
        if not days:
            raise CommandError("The file has no days to plan.")
        if dry_run:
            self.stdout.write("\n".join(map(_as_line, days)))
        outcome = "Dry run, nothing written to" if dry_run else "Planned"
        self.stdout.write(f"{outcome} {edition.slug}: {summary(days)}.")


def _require_answers(plan: plan_files.PlanFile, order: str, start: date | None) -> None:
    if plan.question:
        advice = "Say what the columns hold, as in --columns date,word,clue."
        raise CommandError(f"{plan.question} {advice}")
    if plan.order_question and not order:
        advice = "Give --date-order dmy if the day comes first, or --date-order mdy."
        raise CommandError(f"{plan.order_question} {advice}")
    if plan.has_dates and start:
        raise CommandError("The file has dates. Leave out --start, or ignore them with --columns.")
    if not plan.has_dates and not start:
        raise CommandError(
            "No column of dates was found. Name it with --columns, or give --start YYYY-MM-DD to "
            "fill the days in the file's order."
        )


def _as_line(day: CheckedDay) -> str:
    assert day.after
    words = ", ".join(answer.text for answer in day.after.deal.answers)
    cells = [str(day.planned.date), words, day.after.clue, day.after.note, day.after.link]
    return " | ".join(cells).rstrip(" |")
