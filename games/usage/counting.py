"""Counts games and players by day. Once a day is over and counted, its figures never change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Player
from games.models import Game, UsageDay
from games.rules.calendar import DAY

DAYS = 90
WEEK = DAY * 7
GRACE = timedelta(minutes=1)
"""How long after midnight a day stays open, for a guess that was still being stored."""
PLAYERS_AT_ONCE = 500
FEW_GAMES = 5000
"""With no more games than this, the page counts them itself, without waiting for the job."""

GamesByDay = dict[date, Counter[str]]
"""One player's games on each day, by edition."""


def window(now: datetime) -> list[date]:
    """Return the days that are shown, ending with today."""
    today = _date(now)
    return [today - DAY * ago for ago in reversed(range(DAYS))]


def store() -> None:
    """Count the days that are not final yet, and save them. A background job calls this."""
    now = timezone.now()
    UsageDay.objects.bulk_create(
        _count_open_days(_stored(now), now),
        update_conflicts=True,
        unique_fields=["date"],
        update_fields=[field.name for field in UsageDay._meta.fields if not field.primary_key],
    )


def counted_days(now: datetime) -> dict[date, UsageDay]:
    """Return the stored days. On a small site, count the unfinished ones afresh too."""
    days = _stored(now)
    if not Game.objects.all()[FEW_GAMES:].exists():
        days |= {day.date: day for day in _count_open_days(days, now)}
    return days


def _stored(now: datetime) -> dict[date, UsageDay]:
    return UsageDay.objects.in_bulk(window(now))


def _count_open_days(stored: dict[date, UsageDay], now: datetime) -> list[UsageDay]:
    days = {
        day: UsageDay(date=day, counted_at=now, is_closed=_midnight(day + DAY) + GRACE <= now)
        for day in window(now)
        if not (day in stored and stored[day].is_closed)
    }
    for first_day, played in _players(since=min(days, default=_date(now))):
        for day in played.keys() & days.keys():
            _add(days[day], played[day], first_day)
    return list(days.values())


def _add(day: UsageDay, games: Counter[str], first_day: date | None) -> None:
    """Add one player to a day."""
    is_new = first_day == day.date
    day.games += games.total()
    day.players += 1
    day.new_players += is_new
    day.back_after_day += first_day == day.date - DAY
    day.back_after_week += first_day == day.date - WEEK
    for key, count in games.items():
        edition = day.editions.setdefault(key, {"games": 0, "players": 0, "new_players": 0})
        edition["games"] += count
        edition["players"] += 1
        edition["new_players"] += is_new


def _players(since: date) -> Iterator[tuple[date | None, GamesByDay]]:
    """Yield each recent player's first day, or None if it is long past, and their games.

    Finding them reads the whole table once, which spares every game the cost of another index.
    """
    counted = Game.objects.lasting()
    recent = counted.filter(started_at__gte=_midnight(since))
    recent = recent.filter(player__pupil=None)  # a pupil in a word set is not a new player
    ids = sorted(recent.values_list("player", flat=True).distinct())
    horizon = _midnight(since - WEEK)
    has_older = Exists(counted.filter(player=OuterRef("pk"), started_at__lt=horizon))
    for start in range(0, len(ids), PLAYERS_AT_ONCE):
        batch = ids[start : start + PLAYERS_AT_ONCE]
        veterans = set(Player.objects.filter(has_older, pk__in=batch).values_list("pk", flat=True))
        games = counted.filter(player__in=batch, started_at__gte=horizon)
        played: dict[int, GamesByDay] = defaultdict(lambda: defaultdict(Counter))
        for player, started_at, edition, source in games.values_list(
            "player", "started_at", "puzzle__edition", "puzzle__source"
        ):
            played[player][_date(started_at)][str(edition or source)] += 1
        for player, days in played.items():
            yield None if player in veterans else min(days), days


def _date(moment: datetime) -> date:
    return moment.astimezone(timezone.get_default_timezone()).date()


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_default_timezone())
