"""Rebuilds a player's stats from their games."""

from dataclasses import asdict

from accounts.models import Player
from games.models import Edition, Game, Stats
from games.rules.referee import Outcome
from games.rules.streaks import LOST, tally


def lock(*player_ids: int) -> set[int]:
    """Take the players' rows until the transaction ends, and say which of them still exist.

    Whatever changes a player's results locks first, so that no rebuild misses another's game.
    """
    rows = Player.objects.select_for_update().filter(pk__in=player_ids).order_by("pk")
    return set(rows.values_list("pk", flat=True))


def rebuild(player_id: int, edition: Edition) -> Stats:
    games = Game.objects.filter(player=player_id, puzzle__edition=edition, on_time=True)
    figures = tally(
        (day, tries if outcome == Outcome.WON else LOST)
        for day, outcome, tries in games.values_list("puzzle__date", "outcome", "turn_count")
        if day
    )
    fields = asdict(figures)
    stats = Stats(player_id=player_id, edition=edition, **fields)
    Stats.objects.bulk_create(
        [stats], update_conflicts=True, unique_fields=["player", "edition"], update_fields=fields
    )
    return stats
