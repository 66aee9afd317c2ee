"""Who won each closed week and month.

A job stores them, and so does anything that is about to change the tables they came from. Until
then they are worked out from the standings, which gives the same answer.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import takewhile
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Model, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player, User
from games.leagues import standings
from games.leagues.models import League, Member, Winner
from games.leagues.standings import Standings
from games.rules import calendar
from games.rules.points import Period, month_of, week_of


class Won(NamedTuple):
    """A closed week or month, and who won it."""

    period: Period
    names: list[str]
    """The winners' nicknames. One who has deleted their data is "A former member"."""
    points: int
    unnamed: int = 0
    """How many more tied."""

    @property
    def is_week(self) -> bool:
        return self.period == week_of(self.period.first)


def past(league: League, scores: Standings, most_names: int) -> list[Won]:
    """Every closed week and month that someone won, latest first."""
    found = [
        Won(period, [each.nickname for each in best[:most_names]], points, len(best[most_names:]))
        for period, best, points in _unrecorded(league, scores)
    ]
    # The job may have stored more since the league was read. Those were found above.
    stored = league.winners.filter(last_date__lt=league.winners_until or date.min)
    name = Coalesce("member__nickname", "former_member__nickname")
    rows = stored.filter(position__lte=most_names).order_by("position")
    ties = defaultdict(list)
    for first, last, points, size, nickname in rows.values_list(
        "first_date", "last_date", "points", "shared_by", name
    ):
        ties[first, last, points, size].append(nickname or _("A former member"))
    found += [
        Won(Period(first, last), names, points, max(size - most_names, 0))
        for (first, last, points, size), names in ties.items()
    ]
    return sorted(found, key=lambda won: (won.period.last, won.period.first), reverse=True)


def record_all() -> None:
    until = standings.first_unsettled()
    behind = League.objects.exclude(winners_until__gte=_latest_start(until))
    for pk in list(behind.values_list("pk", flat=True)):
        record(pk, until)


@transaction.atomic
def record(league_id: int, until: date | None = None) -> None:
    """Store the winners of the periods that ended before `until`, or else of all closed ones."""
    until = _latest_start(until or calendar.earliest_open(timezone.now()))
    behind = League.objects.filter(pk=league_id).exclude(winners_until__gte=until)
    if league := behind.select_for_update().first():
        Winner.objects.bulk_create(
            Winner(
                league=league,
                first_date=first,
                last_date=last,
                points=points,
                shared_by=len(best),
                position=position,
                member=member,
            )
            for (first, last), best, points in _unrecorded(league, standings.of(league))
            if last < until
            for position, member in enumerate(best, 1)
        )
        behind.update(winners_until=until)


def on_member_deleted(*, instance: Member, origin: Model | QuerySet[Any], **signal: Any) -> None:
    """Store the winners before a member is deleted along with their player.

    That happens when a guest expires or an admin deletes an account, and skips `membership.remove`.
    """
    model = origin.model if isinstance(origin, QuerySet) else type(origin)
    if issubclass(model, Player | User):
        record(instance.league_id)


def move(source: Member, target: Member) -> None:
    """Give `source`'s wins to `target`, when they are merged. A shared win counts once."""
    for first, last in target.wins.values_list("first_date", "last_date"):
        tie = Winner.objects.filter(league=target.league_id, first_date=first, last_date=last)
        if second := tie.filter(member=source).first():
            second.delete()
            tie.update(shared_by=F("shared_by") - 1)
            tie.filter(position__gt=second.position).update(position=F("position") - 1)
    source.wins.update(member=target)


def _unrecorded(league: League, scores: Standings) -> Iterator[tuple[Period, list[Member], int]]:
    since = league.winners_until or date.min
    for period_of in week_of, month_of:
        yield from takewhile(lambda won: won[0].last >= since, scores.past_winners(period_of))


def _latest_start(day: date) -> date:
    """When the day's week or month began, whichever is later: no period has ended since."""
    return max(week_of(day).first, month_of(day).first)
