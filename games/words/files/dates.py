"""Reads dates as people write them, and as workbooks store them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache

from dateutil import parser
from django.conf import settings
from django.utils import dates, translation

from games.words.files.table import Line, column, number
from games.words.spelling import caseless
from soldle.text import normalize

DAY_FIRST, MONTH_FIRST = ORDERS = ("dmy", "mdy")
LOOKS_BACK = timedelta(days=62)
"""A date with no year is the first such date that is at most this long before the one above it."""
YEARS = range(1900, 3000)
WORKBOOK_EPOCH = date(1899, 12, 30)

_WORD = re.compile(r"[^\W\d]+")
# What stands between the parts in "1er février", "1º de fevereiro" and "2027年2月1日".
_JOINTS = {"er": "", "o": "", "de": "", "del": "", "年": "", "日": ""}
# dateutil fills in what a date lacks from a default, so two defaults show what that is.
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))


class WrittenDate:
    """A cell's text as a date. Where day and month could be either, it has two readings."""

    def __init__(self, cell: str, language: str) -> None:
        months, weekdays = _names(language)
        in_english = _JOINTS | months
        text = caseless(normalize("NFKC", cell[:80])).partition("(")[0].strip()
        text = re.sub(r"0?(\d+月)", lambda month: f" {months.get(month[1])} ".lower(), text)
        first, *others = _WORD.findall(text) or [""]
        # "mar" is March, unless the rest is a whole date. Then it is a Tuesday.
        is_whole = any(map(months.get, others)) or len(re.findall(r"\d+", text)) > 2
        has_weekday = text.startswith(first) and (is_whole or first not in months)
        self.weekday = weekdays.get(first) if has_weekday else None
        if self.weekday is not None:
            text = text.removeprefix(first).removeprefix("-feira")
        elif (last := text.rpartition(" ")[2]) in weekdays and last not in in_english:
            self.weekday, text = weekdays[last], text.removesuffix(last)  # as Turkish has it
        text = _WORD.sub(lambda word: in_english.get(word[0], word[0]), text)
        has_month_name = not set(months.values()).isdisjoint(_WORD.findall(text))
        text = re.sub(r"(?<=:\d\d)\.\d+", "", text)  # a fraction of a second
        text = re.sub(r"\. ?", " " if has_month_name else "/", text).strip(" ,/")

        self.has_year = True
        self.readings: dict[str, date] = {}
        if re.fullmatch(r"\d{5}", text):
            self.readings = dict.fromkeys(ORDERS, WORKBOOK_EPOCH + timedelta(days=int(text)))
        elif has_month_name or re.match(r"\d{4}", text):
            if day := self._parse(text, day_first=False):
                self.readings = dict.fromkeys(ORDERS, day)
        elif leading := re.match(r"\d\d?(?!\d)", text):
            for order, part in [(DAY_FIRST, "day"), (MONTH_FIRST, "month")]:
                day = self._parse(text, day_first=order == DAY_FIRST)
                # dateutil swaps the two if it must, and one file must have one order.
                if day and getattr(day, part) == int(leading[0]):
                    self.readings[order] = day

    def _parse(self, text: str, *, day_first: bool) -> date | None:
        with suppress(ValueError, ArithmeticError):
            one, other = (
                parser.parse(text, default=default, dayfirst=day_first, ignoretz=True)
                for default in _DEFAULTS
            )
            if (one.month, one.day) == (other.month, other.day) and one.year in YEARS:
                self.has_year = one.year == other.year
                return one.date()
        return None

    def read(self, order: str, above: date) -> date | None:
        """Return the date in this order, if it is one. `above` settles a missing year."""
        day = self.readings.get(order)
        if not day or self.has_year:
            return day
        earliest = above - LOOKS_BACK
        year = earliest.year + ((day.month, day.day) < (earliest.month, earliest.day))
        with suppress(ValueError):  # 29 February
            return day.replace(year=year)
        return None


def find_column(lines: Sequence[Line], language: str) -> int | None:
    """Return the first column that holds mostly dates. A number, such as 3.5, does not count."""
    for index in range(max((len(line.cells) for line in lines), default=0)):
        cells = column(lines, index)[:10]
        found = [c for c in cells if number(c) is None and WrittenDate(c, language).readings]
        if 2 * len(found) > len(cells):
            return index
    return None


def is_weekday(cell: str, language: str) -> bool:
    return caseless(cell).rstrip(".") in _names(language)[1]


@cache
def _names(language: str) -> tuple[dict[str, str], dict[str, int]]:
    """Return each month's English name and each weekday's number, by what people call them."""
    months: dict[str, str] = {}
    weekdays: dict[str, int] = {}
    # Where two languages share a name, the later one wins.
    for code in [*dict(settings.LANGUAGES), "en", language]:
        with translation.override(code):
            for names in (dates.MONTHS, dates.MONTHS_ALT, dates.MONTHS_3, dates.MONTHS_AP):
                for month, name in names.items():
                    english = parser.parserinfo.MONTHS[month - 1][0]
                    months[caseless(name).rstrip(".")] = english
                    if code == "he":  # "in February"
                        months[f"ב{name}"] = english
            for names in (dates.WEEKDAYS, dates.WEEKDAYS_ABBR):
                weekdays |= {re.split(r"[-.]", caseless(name))[0]: n for n, name in names.items()}
    return months, weekdays
