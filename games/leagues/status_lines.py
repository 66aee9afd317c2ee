"""One-line summaries of a player's leagues, for the result panel and the games page.

Each public function takes at most three queries, however many leagues the player is in.
"""

from collections import Counter, defaultdict
from datetime import date
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Exists, OuterRef

from games.leagues.models import League, Member
from games.leagues.standings import counted_games
from games.models import Edition, Game, Puzzle
from games.models.site import current_site
from games.rules.points import is_weekend, points, week_of
from games.rules.referee import Outcome


class Ranking(NamedTuple):
    """A player's rank in one league, on the day of a finished game and in its week."""

    name: str
    url: str
    day_rank: int | None
    """None if the game does not count there."""
    finished: int
    week_rank: int | None
    """None until they have a point."""


class Attendance(NamedTuple):
    """Who has finished a date's puzzle in one league."""

    name: str
    url: str
    edition: str
    size: int
    finished: list[str]


def rankings(game: Game) -> list[Ranking]:
    """Return the player's ranking in each league. Only an on-time daily game has any."""
    day, edition = game.puzzle.date, game.puzzle.edition_id
    if not (day and game.on_time and _is_in_a_league(game.player_id)):
        return []
    leagues = _leagues(game.player_id, edition=edition)
    week = Puzzle.objects.filter(edition=edition, date__range=week_of(day))
    games = counted_games(league__in=leagues).filter(puzzle__in=week)
    rows: Any = games.values_list(
        "player__memberships__league",
        "player",
        "puzzle__date",
        "puzzle__tries",
        "outcome",
        "turn_count",
    )
    by_league: dict[int, list[tuple[int, date, int]]] = defaultdict(list)
    for league, player, played_on, tries, outcome, turns in rows:
        earned = points(tries, turns) if outcome == Outcome.WON else 0
        by_league[league].append((player, played_on, earned))
    return [_ranking(league, by_league[league.pk], game.player_id, day) for league in leagues]


def attendance(player_id: int | None, day: date) -> list[Attendance]:
    """Return, for each of the player's leagues, who has finished that date's puzzle."""
    if not (leagues := _leagues(player_id, edition__in=Edition.objects.offered())):
        return []
    game = Game.objects.finished().filter(
        player=OuterRef("player"), puzzle__edition=OuterRef("league__edition"), puzzle__date=day
    )
    members = Member.objects.filter(league__in=leagues).annotate(has_finished=Exists(game))
    sizes: Counter[int] = Counter()
    finished = defaultdict(list)
    rows = members.order_by("pk").values_list("league", "nickname", "has_finished")
    for league, nickname, has_finished in rows:
        sizes[league] += 1
        if has_finished:
            finished[league].append(nickname)
    return [
        Attendance(
            each.name,
            each.get_absolute_url(),
            each.edition.label,
            sizes[each.pk],
            finished[each.pk],
        )
        for each in leagues
    ]


def _is_in_a_league(player_id: int) -> bool:
    """In SQL, because every last guess asks, and the ORM takes longer than the query."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM games_member WHERE player_id = %s LIMIT 1", [player_id])
        return cursor.fetchone() is not None


def _leagues(player_id: int | None, **conditions: object) -> list[League]:
    if player_id is None or not current_site().offers("leagues"):
        return []
    joined = League.objects.filter(members__player=player_id, **conditions)
    return list(joined.select_related("edition").defer("ledger").order_by("name", "pk"))


def _ranking(
    league: League, games: list[tuple[int, date, int]], player_id: int, day: date
) -> Ranking:
    that_day: dict[int, int] = {}
    that_week: Counter[int] = Counter()
    for player, played_on, earned in games:
        if not (league.skips_weekends and is_weekend(played_on)):
            that_week[player] += earned
            if played_on == day:
                that_day[player] = earned

    def rank(totals: dict[int, int]) -> int:
        return 1 + sum(total > totals[player_id] for total in totals.values())

    return Ranking(
        name=league.name,
        url=league.get_absolute_url(),
        day_rank=rank(that_day) if player_id in that_day else None,
        finished=len(that_day),
        week_rank=rank(that_week) if that_week[player_id] else None,
    )
