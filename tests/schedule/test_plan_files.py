import io
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Puzzle
from games.schedule import plan_files
from games.schedule.plans import PlannedDay, store_plan
from tests.words.samples import as_workbook

FIRST, SECOND = date(2026, 7, 1), date(2026, 7, 2)


@pytest.fixture
def bring(classic, tmp_path):
    def run(contents, *flags):
        file, out = tmp_path / "plan", io.StringIO()
        file.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        call_command("import_schedule", file, "--edition", "classic", *flags, stdout=out)
        return out.getvalue()

    return run


def planned():
    return [PlannedDay.of(each) for each in Puzzle.objects.filter(is_pinned=True).order_by("date")]


@pytest.mark.parametrize(
    "contents",
    [
        "date,word,clue\n2026-07-01,knoll,A small hill\n2026-07-02,cynic,",
        "July\nDatum;Lösung;Hinweis\n1. Juli 2026;Knoll;A small hill\n2. Juli 2026;CYNIC",
        "Day;Date;Term;Hint\nWed;Jul 1, 2026;knoll;A small hill\nThu;Jul 2, 2026;cynic\nFri;Jul 3",
        "Wed\t1 July\tknoll\tA small hill\nThu\t2 July\tcynic",
        "Datum;Woord;Omschrijving\nwo 1 juli;knoll;A small hill\ndo 2 juli;cynic",
    ],
    ids=["plain", "German", "weekdays", "no header", "Dutch"],
)
def test_a_plan_is_read_however_it_is_written(bring, contents):
    bring(contents)
    assert planned() == [
        PlannedDay(FIRST, ["knoll"], "A small hill", "", ""),
        PlannedDay(SECOND, ["cynic"], "", "", ""),
    ]


@pytest.mark.processes
def test_a_workbooks_dates_are_read_as_it_stores_them(bring):
    bring(as_workbook([["Word", "Date"], ["knoll", FIRST], ["cynic", 46205]]))
    assert [day.date for day in planned()] == [FIRST, SECOND]


def test_day_and_month_are_asked_for_unless_some_date_settles_them(bring):
    with pytest.raises(CommandError, match=r"could be July 1 or January 7\. Give --date-order"):
        bring("date,word\n01/07/2027,knoll")
    with pytest.raises(CommandError, match="has the day first, but “7/14/26” has the month first"):
        bring("date,word\n13/7/26,knoll\n7/14/26,cynic")
    assert "2027-01-07 | knoll" in bring("01/07/2027,knoll", "--date-order", "mdy", "--dry-run")
    assert "month first" in bring("date,word\n7/1/26,knoll\n7/13/26,cynic")
    assert [day.date for day in planned()] == [FIRST, date(2026, 7, 13)]


def test_a_missing_year_is_stated_and_runs_on_into_the_next(bring):
    assert "read as Dec. 31, 2026 to Jan. 1, 2027." in bring("31 Dec,knoll\n1 Jan,cynic")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2026-06-31,cynic", "is not a date"),
        ("Mon 2 Jul,cynic", "which is a Thursday"),
        (",cynic", "no date"),
        ("2026-07-02,,A note", "takes 1 word"),
        ("2026-07-02,cynic,Yes, really", "more cells"),
        ("2026-07-02,cynic,a\0b", "Null characters"),
        ("2026-07-01,cynic", "more than once"),
    ],
)
def test_one_bad_row_plans_nothing(bring, row, reason):
    with pytest.raises(CommandError, match=f"Line 3: .*{reason}"):
        bring(f"date,word,note\n2026-07-01,knoll,\n{row}")
    assert not planned()


def test_half_a_character_is_refused(bring):
    with pytest.raises(CommandError, match="unprintable"):
        bring(r'[{"date": "2026-07-01", "word": "knoll", "note": "a\ud800"}]')


def test_words_alone_fill_the_days_in_order_and_may_repeat(bring):
    with pytest.raises(CommandError, match="--start"):
        bring("knoll\ncynic")
    assert "Line 3: “knoll” is also the word" in bring("knoll\nto die\nknoll", "--start=2026-07-01")
    days = [(day.date.day, *day.words) for day in planned()]
    assert days == [(1, "knoll"), (2, "to die"), (3, "knoll")]


@pytest.mark.parametrize(
    "contents",
    [
        "date,word 1,word 2\n2026-07-01,knoll,cynic",
        "date;words\n2026-07-01;knoll, cynic",
        "date,word\n2026-07-01,knoll\n,cynic",
        "knoll\ncynic",
    ],
)
def test_a_day_may_have_a_word_for_each_board(classic, contents):
    classic.boards = 2
    plan = plan_files.read(contents.encode(), classic, start=FIRST)
    assert plan.days == [PlannedDay(FIRST, ["knoll", "cynic"])]


def test_an_export_has_no_formula_and_imports_unchanged(classic, bring, guest):
    days = [
        PlannedDay(
            date(2026, 6, 10), ["knoll"], "=1+1", 'He said "no"; @home', "https://a.org/?a,b"
        ),
        PlannedDay(FIRST, ["to die"], "'Tis", "-", ""),
    ]
    store_plan(classic, days)
    guest.play("crane")
    call_command("export_schedule", "--edition", "classic", stdout=(out := io.StringIO()))
    assert ",'=1+1," in out.getvalue()
    assert "(0 changed, 2 unchanged)" in bring(out.getvalue())
    assert planned() == days


def test_a_year_takes_as_many_queries_as_a_week(bring):
    def queries(start, count):
        rows = (
            f"{start + timedelta(n)},zq{'abcdefghijklmnopqrst'[n // 20]}{chr(97 + n % 20)}x"
            for n in range(count)
        )
        with CaptureQueriesContext(connection) as captured:
            bring("\n".join(rows))
        return len(captured)

    queries(FIRST, 1)  # fills the caches
    assert queries(date(2027, 1, 1), 365) == queries(date(2028, 1, 1), 7)
    assert len(planned()) == 373


def test_too_long_a_plan_is_refused(bring):
    with pytest.raises(CommandError, match="at most 5,000 rows"):
        bring("knoll\n" * 5001, "--start=2026-07-01")


@pytest.mark.parametrize("contents", ["", "\r\n\r\n", ",,\n,,\n"])
def test_an_empty_file_is_refused_as_having_no_words(bring, contents):
    with pytest.raises(CommandError, match="The file has no words"):
        bring(contents)


def test_turkish_dates_are_read_in_capitals_and_with_the_weekday_last(bring):
    bring("TARİH,KELİME\n1 EKİM 2026,knoll\n3 KASIM 2026 SALI,cynic")
    assert [day.date for day in planned()] == [date(2026, 10, 1), date(2026, 11, 3)]
    with pytest.raises(CommandError, match="which is a Tuesday"):
        bring("Tarih,Kelime\n3 Kasım 2026 Cuma,cynic")
