"""When a date is open, and when a player's day ends."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

DAY = timedelta(days=1)
_FIRST_ZONE = timedelta(hours=14)
_LAST_ZONE = timedelta(hours=-12)


def today(now: datetime, zone: tzinfo) -> date:
    return now.astimezone(zone).date()


def latest_open(now: datetime) -> date:
    """The newest date that has begun anywhere on Earth."""
    return (now.astimezone(UTC) + _FIRST_ZONE).date()


def earliest_open(now: datetime) -> date:
    """The oldest date that has not yet ended everywhere."""
    return (now.astimezone(UTC) + _LAST_ZONE).date()


def is_open(day: date, now: datetime) -> bool:
    """Whether it is this date somewhere on Earth, so that its puzzle can be played on time."""
    return earliest_open(now) <= day <= latest_open(now)


def until_tomorrow(now: datetime, zone: tzinfo) -> timedelta:
    """Return the time left until the next day begins in this zone.

    It subtracts in UTC, so that a day of 23 or 25 hours, or with no midnight, comes out right.
    """
    midnight = datetime.combine(today(now, zone) + DAY, time(), zone)
    return midnight.astimezone(UTC) - now.astimezone(UTC)


def puzzle_number(day: date, first_date: date) -> int:
    return (day - first_date).days + 1
