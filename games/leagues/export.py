"""A league's results, for a spreadsheet."""

from games.leagues import standings
from games.leagues.models import League
from games.rules.points import is_weekend
from games.words import spreadsheet

COLUMNS = ["date", "nickname", "outcome", "guesses", "points"]


def results_csv(league: League) -> str:
    """Return a CSV row for every game that counts. It has no words, so it spoils nothing."""
    results = standings.results(league, list(league.members.all()), standings.first_date(league))
    in_order = sorted(results, key=lambda result: (result.date, result.member.pk))
    rows = (
        [day, member.nickname, outcome, turns, points]
        for member, day, outcome, turns, points in in_order
        if not (league.skips_weekends and is_weekend(day))
    )
    return spreadsheet.write(COLUMNS, rows)
