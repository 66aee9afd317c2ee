from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import calendar

NEW_YORK, SANTIAGO = ZoneInfo("America/New_York"), ZoneInfo("America/Santiago")
zones = st.sampled_from(sorted(available_timezones())).map(ZoneInfo)
moments = st.integers(0, 3 * 365 * 24 * 60).map(
    lambda minutes: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)
)


def utc(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=UTC)


def test_today_follows_summer_time():
    assert calendar.today(utc("2026-03-09 04:00"), NEW_YORK) == date(2026, 3, 9)


def test_the_countdown_is_23_hours_when_the_clocks_go_forward():
    assert calendar.until_tomorrow(utc("2026-03-08 05:00"), NEW_YORK) == timedelta(hours=23)


def test_a_day_with_no_midnight_still_begins():
    eve = utc("2026-09-06 03:00")
    assert calendar.until_tomorrow(eve, SANTIAGO) == timedelta(hours=1)
    assert calendar.today(eve + timedelta(hours=1), SANTIAGO) == date(2026, 9, 6)


@pytest.mark.parametrize(
    ("moment", "is_open"),
    [
        ("2026-06-09 09:59:59", False),
        ("2026-06-09 10:00:00", True),
        ("2026-06-11 11:59:59", True),
        ("2026-06-11 12:00:00", False),
    ],
)
def test_a_date_is_open_while_it_is_today_anywhere(moment, is_open):
    assert calendar.is_open(date(2026, 6, 10), utc(moment)) == is_open


@given(moments, zones)
def test_today_is_open_and_changes_when_the_countdown_ends(now, zone):
    today, end = calendar.today(now, zone), now + calendar.until_tomorrow(now, zone)
    assert calendar.is_open(today, now)
    assert calendar.today(end - timedelta(seconds=1), zone) == today
    assert calendar.today(end, zone) == today + calendar.DAY
