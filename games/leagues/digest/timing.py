"""Works out when a league's next digest is due."""

from datetime import UTC, date, datetime, time, timedelta

from accounts.zones import first_zone
from games.leagues.digest.summary import day_before
from games.leagues.models import Webhook
from games.rules import calendar
from games.rules.points import is_weekend

HOUR = timedelta(hours=1)


def today(webhook: Webhook, now: datetime) -> date:
    return calendar.today(now, first_zone(webhook.time_zone))


def hour_on(webhook: Webhook, day: date) -> datetime:
    """Return the digest's time on a date, in UTC.

    When the clocks change, a skipped hour counts as the next one, and a repeated hour counts once.
    """
    zone = first_zone(webhook.time_zone)
    return datetime.combine(day, time(webhook.hour), zone).astimezone(UTC)


def first_from(webhook: Webhook, day: date) -> datetime:
    """Return when the first unsent digest is due, on this date or later."""
    if webhook.last_date:
        day = max(day, webhook.last_date + calendar.DAY)
    league = webhook.league
    created = today(webhook, league.created_at)
    day = max(day, created)
    # A digest reports the day before, so the first waits until the league has had a day.
    while (league.skips_weekends and is_weekend(day)) or day_before(league, day) < created:
        day += calendar.DAY
    return hour_on(webhook, day)


def first_after_saving(webhook: Webhook, now: datetime) -> datetime:
    """Return when a digest that was just set up is due: tomorrow, if today's hour is over."""
    day = today(webhook, now)
    return first_from(webhook, day if now < hour_on(webhook, day) + HOUR else day + calendar.DAY)
