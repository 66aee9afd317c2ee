"""A player's games in one edition, a month at a time."""

from datetime import date, datetime
from typing import Any

from django.utils import timezone

from accounts.players import current_player
from games.models import Edition, Game, Stats
from games.rules import calendar
from games.web.months import Month
from games.web.requests import Request, visitor_zone


def calendar_of(request: Request, edition: Edition) -> dict[str, Any]:
    """Return the context for `stats/calendar.html`, at the month that the request names."""
    now, player = timezone.now(), current_player(request)
    today = calendar.today(now, visitor_zone(request))
    month = Month.requested(request, edition.first_date, today, default=today)
    games = Game.objects.filter(
        player=player.pk, puzzle__edition=edition, puzzle__date__range=(month.start, month.end)
    )
    days = games.values("puzzle__date", "puzzle__tries", "outcome", "turn_count")
    stats = Stats.objects.of(player.pk, edition)
    return {
        "month": month,
        "now": now,
        "today": today,
        "weeks": month.weeks({day["puzzle__date"]: day for day in days if day["puzzle__date"]}),
        "stats": stats,
        "frozen": [
            day for day in stats.figures.frozen_dates(now) if month.start <= day <= month.end
        ],
        "still_open": _still_open(player.pk, edition, now, today),
    }


def _still_open(player_id: int | None, edition: Edition, now: datetime, today: date) -> list[date]:
    """The dates before the player's today that they can still finish on time."""
    first = max(calendar.earliest_open(now), edition.first_date)
    dates = [first + calendar.DAY * offset for offset in range((today - first).days)]
    if not (dates and edition.is_active):
        return []
    finished = Game.objects.finished().filter(
        player=player_id, puzzle__edition=edition, puzzle__date__in=dates
    )
    return sorted(set(dates).difference(finished.values_list("puzzle__date", flat=True)))
