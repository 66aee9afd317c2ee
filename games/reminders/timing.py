"""When a day's reminder may be sent."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from games.rules import calendar

LATEST = timedelta(hours=2)
"""How late a reminder may arrive, after an outage or on a phone that was off."""


@dataclass(frozen=True)
class Window:
    day: date
    opens: datetime
    closes: datetime

    def __contains__(self, moment: datetime) -> bool:
        return self.opens <= moment < self.closes


def window(hour: int, zone: tzinfo, now: datetime) -> Window:
    """Return when today's reminder may be sent: from its hour, and never after midnight.

    When the clocks change, a skipped hour counts as the next one, and a repeated hour counts once.
    """
    day = calendar.today(now, zone)
    opens = datetime.combine(day, time(hour), zone).astimezone(UTC)
    return Window(day, opens, min(opens + LATEST, now + calendar.until_tomorrow(now, zone)))
