"""The usage figures that the admin's front page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone

from games.models import Edition, UsageDay
from games.rules.calendar import DAY
from games.usage import counting
from games.usage.charts import Chart, chart


class Share(NamedTuple):
    """How many of a day's new players came back."""

    back: int
    new: int

    @property
    def percent(self) -> int:
        return round(100 * self.back / self.new)


@dataclass(frozen=True)
class Day:
    date: date
    is_counted: bool = False
    is_closed: bool = False
    games: int = 0
    players: int = 0
    new_players: int = 0
    after_day: Share | None = None
    after_week: Share | None = None

    @property
    def returning(self) -> int:
        return self.players - self.new_players


class Retention(NamedTuple):
    """How many new players came back, over all the days and as a chart of each."""

    overall: Share
    chart: Chart


@dataclass(frozen=True)
class Series:
    """The days of one edition, or of the whole site."""

    days: list[Day]
    key: str = ""
    name: str = ""

    @property
    def games(self) -> int:
        return sum(day.games for day in self.days)

    @property
    def most_players(self) -> int:
        return max(day.players for day in self.days)

    @property
    def today(self) -> Day:
        return self.days[-1]

    def games_chart(self) -> Chart:
        return chart([day.games for day in self.days])

    def players_chart(self) -> Chart:
        return chart([day.players for day in self.days], [day.returning for day in self.days])

    def after_day(self) -> Retention | None:
        return _retention([day.after_day for day in self.days])

    def after_week(self) -> Retention | None:
        return _retention([day.after_week for day in self.days])


class Usage(NamedTuple):
    shown: Series
    editions: list[Series]
    counted_at: datetime
    uncounted_days: int


def usage_figures(edition_key: str = "") -> Usage | None:
    """Return the figures for an edition, or for the whole site if the key is unknown.

    None if nothing has been counted yet.
    """
    now = timezone.now()
    dates, counted = counting.window(now), counting.counted_days(now)
    if not counted:
        return None
    names = {str(pk): name for pk, name in Edition.objects.values_list("pk", "name")}
    editions = {
        key: Series(
            [_edition_day(day, counted, key) for day in dates], key, names.get(key) or _label(key)
        )
        for key in {key for day in counted.values() for key in day.editions}
    }
    return Usage(
        shown=editions.get(edition_key) or Series([_site_day(day, counted) for day in dates]),
        editions=sorted(editions.values(), key=lambda series: (-series.games, series.name)),
        counted_at=max(day.counted_at for day in counted.values()),
        uncounted_days=len(dates) - len(counted),
    )


def _label(key: str) -> str:
    """Name a series that has no edition, such as challenges."""
    return "A deleted edition" if key.isdigit() else f"{key.capitalize()}s"


def _edition_day(day: date, counted: dict[date, UsageDay], key: str) -> Day:
    if not (row := counted.get(day)):
        return Day(day)
    return Day(day, is_counted=True, is_closed=row.is_closed, **row.editions.get(key, {}))


def _site_day(day: date, counted: dict[date, UsageDay]) -> Day:
    if not (row := counted.get(day)):
        return Day(day)

    def share(later: UsageDay | None, field: str) -> Share | None:
        if not (row.new_players and later and later.is_closed):
            return None
        # Deleting a challenge deletes games, and so can move a player's first day forward.
        return Share(min(getattr(later, field), row.new_players), row.new_players)

    return Day(
        day,
        is_counted=True,
        is_closed=row.is_closed,
        games=row.games,
        players=row.players,
        new_players=row.new_players,
        after_day=share(counted.get(day + DAY), "back_after_day"),
        after_week=share(counted.get(day + counting.WEEK), "back_after_week"),
    )


def _retention(shares: Sequence[Share | None]) -> Retention | None:
    if not (known := [share for share in shares if share]):
        return None
    overall = Share(sum(share.back for share in known), sum(share.new for share in known))
    return Retention(overall, chart([share.percent if share else 0 for share in shares], top=100))
