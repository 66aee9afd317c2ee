"""Reads a plan of days from a file, and writes one that reads back unchanged."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format

from games.languages import languages
from games.models import Edition
from games.models.puzzles import PLANNED_TEXTS
from games.rules.calendar import DAY
from games.rules.modes import MODES
from games.schedule import plan_columns
from games.schedule.plans import FURTHEST, PlannedDay
from games.words import spreadsheet
from games.words.files import dates, names, reader, rows
from games.words.files.guessing import Layout
from games.words.files.reader import Reading, Remark
from games.words.files.table import FileError, Line, Table, Unshown, bare
from games.words.spelling import quote, showable, visible

MAX_ROWS = 5000
ORDER_NAMES = {dates.DAY_FIRST: "day first", dates.MONTH_FIRST: "month first"}


@dataclass
class PlanFile:
    """What a file says. While it has a question or a rejected line, none of it may be stored."""

    reading: Reading
    days: list[PlannedDay] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """The line of the file that each of the days begins on."""
    question: str = ""
    """What a person must settle about the columns."""
    order_question: str = ""
    """Set if day and month could be either, even once that has been answered."""

    @property
    def has_dates(self) -> bool:
        options = self.reading.options
        return names.DATE in options.columns and not options.every_cell


class _Row(NamedTuple):
    line: int
    date: str
    words: list[str]
    texts: dict[str, str]


def read(
    data: bytes,
    edition: Edition,
    options: reader.Options | None = None,
    *,
    order: str = "",
    start: date | None = None,
) -> PlanFile:
    """Read a plan. A file of words alone fills the days from `start`, and has none without it."""
    language = languages()[edition.word_list.language]
    plan = PlanFile(reading := Reading(options=options or reader.Options()))
    table = reader.open_table(data, language, reading)
    guess = partial(plan_columns.guess, language=language.code, boards=edition.boards)
    layout = reader.lay_out(table, language.alphabet, reading, guess)
    if not reading.grid:
        raise FileError("The file has no words. Give each day a row with its date and word.")
    others = [each for each in layout.columns if each not in (names.WORD, names.IGNORED)]
    is_clear = names.WORD in layout.columns and len(set(others)) == len(others)
    plan.question = layout.question
    if not (is_clear or layout.every_cell):
        plan.question = "Set a column to “Word”, and use each other column type only once."
    if plan.question:
        return plan
    found = list(islice(_rows(table, layout, edition, reading), MAX_ROWS + 1))
    if max(len(found), len(reading.rejected)) > MAX_ROWS:
        raise FileError(f"A plan can have at most {MAX_ROWS:,} rows. Split it into smaller files.")
    found = _join_boards(found, edition.boards)
    if plan.has_dates:
        _add_dated(plan, found, order, language.code)
    elif start:
        if start > timezone.localdate() + FURTHEST:
            raise FileError(f"{start} is more than ten years ahead.")
        for offset, row in enumerate(found):
            _add(plan, row, start + DAY * offset)
    return plan


def as_csv(edition: Edition) -> str:
    """Return every day that was set by hand."""
    pinned = edition.puzzles.filter(is_pinned=True, date__gte=edition.first_date).order_by("date")
    days = map(PlannedDay.of, pinned)
    cells = ((day.date, ", ".join(day.words), day.clue, day.note, day.link) for day in days)
    return spreadsheet.write(names.PLAN_MEANINGS, cells)


def _rows(table: Table, layout: Layout, edition: Edition, reading: Reading) -> Iterator[_Row]:
    takes_several = MODES[edition.mode].hand_sizes(edition.boards)[-1] > 1
    for line in rows.lines(table, layout):
        if isinstance(line, rows.Row):
            if not (layout.header and line.line == layout.header.number):
                reading.skipped.append(Remark(line.line, line.problem))
        elif unprintable := [cell for cell in line.cells if showable(cell) != cell]:
            reason = f"{quote(unprintable[0])} has an unprintable character."
            reading.rejected.append(Remark(line.number, reason))
        elif layout.every_cell:
            yield _Row(line.number, "", [bare(line.cells[0])], {})
        elif problem := _problem(line, layout):
            reading.rejected.append(Remark(line.number, problem))
        else:
            row = _row(line, layout.columns, takes_several)
            if row.words or any(row.texts.values()):
                yield row
            else:
                reason = f"{quote(', '.join(line.filled))} has no word, so it was skipped."
                reading.skipped.append(Remark(line.number, reason))


def _problem(line: Line, layout: Layout) -> str:
    if layout.width and any(line.cells[layout.width :]):
        return "There are more cells than columns. Put text that has the separator in quotes."
    for meaning, cell in zip(layout.columns, line.cells, strict=False):
        if meaning in PLANNED_TEXTS and cell and isinstance(cell, Unshown):
            return (
                f"The spreadsheet stores the {meaning} as {quote(cell)}, not as text. "
                "Format the column as text and retype the cell."
            )
    return ""


def _row(line: Line, columns: Sequence[str], takes_several: bool) -> _Row:
    written, words, texts = "", [], {}
    for index, meaning in enumerate(columns):
        cell = line.cell(index)
        if meaning == names.DATE:
            written = visible(cell)
        elif meaning == names.WORD:
            parts = re.split("[,;/、]", spreadsheet.unescape(cell)) if takes_several else [cell]
            words += [bare(word) for word in map(visible, parts) if word]
        # A cell that may hold an error leaves what the day has.
        elif meaning in PLANNED_TEXTS and not isinstance(cell, Unshown):
            is_blank = meaning == names.LINK and cell.lower() in names.PLACEHOLDERS
            texts[meaning] = "" if is_blank else spreadsheet.unescape(cell)
    return _Row(line.number, written, words, texts)


def _join_boards(found: list[_Row], boards: int) -> list[_Row]:
    """Join a day's rows, where it has one for each board. The date need only be on the first."""
    days: list[_Row] = []
    for row in found:
        if days and 0 < len(days[-1].words) <= boards - len(row.words) < boards:
            day = days[-1]
            if row.date in ("", day.date):
                day.words.extend(row.words)
                for name, text in row.texts.items():
                    both = dict.fromkeys(filter(None, [day.texts.get(name), text]))
                    day.texts[name] = " / ".join(both)
                continue
        days.append(row)
    return days


def _add(plan: PlanFile, row: _Row, day: date) -> None:
    plan.days.append(PlannedDay(day, row.words, **row.texts))
    plan.lines.append(row.line)


def _add_dated(plan: PlanFile, found: list[_Row], order: str, language: str) -> None:
    written = [dates.WrittenDate(row.date, language) for row in found]
    differing = [
        (row.date, each.readings)
        for row, each in zip(found, written, strict=True)
        if len({each.readings.get(either) for either in dates.ORDERS}) > 1
    ]
    fitting = [each for each in dates.ORDERS if all(each in read for _, read in differing)]
    if differing and len(fitting) != 1:
        plan.order_question = _order_question(differing)
        if not order:
            return
    order, above = order or fitting[0], timezone.localdate()
    for row, each in zip(found, written, strict=True):
        day = each.read(order, above)
        if problem := _date_problem(row.date, each, day, order):
            plan.reading.rejected.append(Remark(row.line, problem))
        elif day:
            _add(plan, row, day)
            above = day
    if differing:
        plan.reading.notes.append(f"The dates were read with the {ORDER_NAMES[order]}.")
    yearless = {row.line for row, each in zip(found, written, strict=True) if not each.has_year}
    if assumed := [d.date for d, n in zip(plan.days, plan.lines, strict=True) if n in yearless]:
        first, last = date_format(min(assumed)), date_format(max(assumed))
        span = first if first == last else f"{first} to {last}"
        plan.reading.notes.append(f"Dates with no year were read as {span}.")


def _order_question(differing: list[tuple[str, dict[str, date]]]) -> str:
    if one_way := {next(iter(read)): text for text, read in differing if len(read) == 1}:
        has = (f"{quote(text)} has the {ORDER_NAMES[order]}" for order, text in one_way.items())
        return f"{', but '.join(has)}."
    text, readings = differing[0]
    either = " or ".join(date_format(day, "F j") for day in readings.values())
    return f"{quote(text)} could be {either}."


def _date_problem(text: str, written: dates.WrittenDate, day: date | None, order: str) -> str:
    if not text:
        return "There is no date in the date column."
    if not day and written.readings and order not in written.readings:
        return f"{quote(text)} is not a date with the {ORDER_NAMES[order]}."
    if not day:
        return f"{quote(text)} is not a date. Write it as YYYY-MM-DD."
    if written.weekday not in (None, day.weekday()):
        return f"{quote(text)} was read as {date_format(day)}, which is a {date_format(day, 'l')}."
    return ""
