"""A plan's file as the admin previews it: the forms, the grid and the months as they will be."""

import zlib
from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django import forms
from django.db.models import Max
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy

from games.models import Edition
from games.rules import calendar
from games.schedule import plan_files
from games.schedule.plans import CheckedDay
from games.web.months import Month
from games.words.admin.import_form import Upload
from games.words.files import names, reader
from games.words.preview import COLUMNS, OptionsForm, Preview


class PlanOptionsForm(OptionsForm):
    meanings = {
        names.DATE: gettext_lazy("Date"),
        names.WORD: COLUMNS[names.WORD],
        names.CLUE: COLUMNS[names.CLUE],
        names.NOTE: gettext_lazy("Note"),
        names.LINK: gettext_lazy("Link"),
        names.IGNORED: COLUMNS[names.IGNORED],
    }


class DatesForm(forms.Form):
    date_order = forms.ChoiceField(
        choices={order: name.capitalize() for order, name in plan_files.ORDER_NAMES.items()},
        widget=forms.RadioSelect,
        required=False,
    )
    start = forms.DateField(
        label="Fill the days in the file’s order, starting on",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        required=False,
    )


class PlanPreview(Preview):
    def __init__(
        self, upload: Upload, edition: Edition, options: reader.Options, fields: QueryDict
    ) -> None:
        given = DatesForm(fields)
        given.is_valid()  # an invalid field is left out, and so is asked for again
        order = given.cleaned_data.get("date_order", "")
        start = given.cleaned_data.get("start") or _first_free_day(edition)
        data = zlib.decompress(upload.packed)
        self.file = plan_files.read(data, edition, options, order=order, start=start)
        self.reading, self.question = self.file.reading, self.file.question
        self.form = PlanOptionsForm(reading=self.reading)
        self.dates = DatesForm(initial={"date_order": order, "start": start})

    @property
    def is_ready(self) -> bool:
        return bool(self.file.days) and not (self.question or self.reading.rejected)


@dataclass(frozen=True)
class Day:
    date: date
    checked: list[CheckedDay]
    """What the file has for it: nothing, one day, or by mistake several."""
    is_kept: bool
    """Whether it has a word already that was set by hand or played."""


def months(edition: Edition, checked: list[CheckedDay]) -> dict[date, list[Day]]:
    """Return each month of the plan, with the file's days and the others that are still to come."""
    by_date, today = defaultdict(list), timezone.localdate()
    for day in checked:
        by_date[day.planned.date].append(day)
    chosen = edition.puzzles.daily().exclude(is_pinned=False, is_started=False)
    kept = set(chosen.values_list("date", flat=True))
    shown: dict[date, list[Day]] = {}
    for start in sorted({when.replace(day=1) for when in by_date}):
        length = Month(start, start, start).end.day
        shown[start] = [
            Day(when, by_date.get(when, []), when in kept)
            for when in (start.replace(day=number + 1) for number in range(length))
            if when in by_date or when >= max(today, edition.first_date)
        ]
    return shown


def _first_free_day(edition: Edition) -> date:
    """Return the day after the last that has opened or was set by hand."""
    last = edition.puzzles.filter(is_pinned=True).aggregate(last=Max("date"))["last"]
    taken = max(calendar.latest_open(timezone.now()), last or date.min)
    return max(taken + calendar.DAY, edition.first_date)
