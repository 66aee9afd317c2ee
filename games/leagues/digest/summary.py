"""Gathers the figures for a digest. It reads no answer and no guess, so it can spoil nothing."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from games.leagues import standings, winners
from games.leagues.models import League
from games.rules import calendar
from games.rules.points import Period, is_weekend, week_of
from games.rules.referee import Outcome

MOST_NAMES = 50
"""The most nicknames in the table, and on any one line."""
WEEK = timedelta(days=7)
RECENT = timedelta(days=3)
"""For how long a test, or a digest that is shared by hand, names a period's winner."""


@dataclass(frozen=True)
class Summary:
    league: League
    day: date
    scores: dict[str, list[str]]
    """The nicknames with each score, such as "3/6", best first."""
    may_change: bool
    """True while the date is still open in some time zone, and a member has yet to finish."""
    table: list[standings.Place]
    """Those who have points in the date's week, up to that date."""
    streak: int
    won: list[winners.Won]


def day_before(league: League, today: date) -> date:
    """Return the last date that counted: on a Monday, Friday if the league skips weekends."""
    day = today - calendar.DAY
    while league.skips_weekends and is_weekend(day):
        day -= calendar.DAY
    return day


def summarise(league: League, day: date, *, won_between: tuple[date, date]) -> Summary:
    """Gather one date's scores, the week's table and recent winners.

    It names the winners of weeks and months that ended from the first date of `won_between` up to,
    but not including, the second.
    """
    points = standings.of(league)
    games = standings.counted_games(league=league).filter(
        puzzle__edition=league.edition_id, puzzle__date=day
    )
    rows = games.values_list("player", "outcome", "turn_count", "puzzle__tries")
    nicknames = {member.player_id: member.nickname for member in points.members}
    scores: dict[str, list[str]] = {}
    for player, outcome, turns, tries in rows.order_by("turn_count", "finished_at"):
        if player in nicknames:
            score = f"{turns if outcome == Outcome.WON else 'X'}/{tries}"
            scores.setdefault(score, []).append(nicknames[player])
    finished = sum(map(len, scores.values()))
    since, until = won_between
    return Summary(
        league=league,
        day=day,
        scores=dict(sorted(scores.items(), key=lambda line: line[0].startswith("X"))),
        may_change=calendar.is_open(day, timezone.now()) and finished < len(nicknames),
        table=[row for row in points.table(Period(week_of(day).first, day)) if row.points],
        streak=points.streak(day),
        won=[
            won
            for won in winners.past(league, points, MOST_NAMES)
            if since <= won.period.last < until
        ],
    )


def on_request(league: League, day: date) -> Summary:
    """Summarise a date for a test or for sharing. The daily digest still announces its winners."""
    until = standings.first_unsettled()
    return summarise(league, day, won_between=(until - RECENT, until))


def latest(league: League, today: date) -> Summary:
    """Summarise yesterday, or today if only today has scores, as on a league's first day."""
    yesterdays = on_request(league, day_before(league, today))
    if yesterdays.scores:
        return yesterdays
    todays = on_request(league, today)
    is_new = yesterdays.day < league.created_at.date()
    return todays if todays.scores or is_new else yesterdays


def is_dormant(league: League, day: date) -> bool:
    """Whether a whole week has gone by, up to this date, with nobody playing."""
    games = standings.counted_games(league=league).filter(
        puzzle__edition=league.edition_id, puzzle__date__gt=day - WEEK, puzzle__date__lte=day
    )
    return standings.first_date(league) <= day - WEEK and not games.exists()
