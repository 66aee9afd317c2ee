"""Rebuilds a player's stats from their games."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from accounts.models import Player
from games.models import Edition, Game, ImportedTotals, Stats
from games.models.games import GameQuerySet
from games.rules.referee import Outcome
from games.rules.streaks import LOST, Figures, tally
from games.rules.totals import Totals


def lock(*player_ids: int) -> set[int]:
    """Lock the players' rows until the transaction ends, and return the ids that still exist.

    Whatever changes a player's results locks first, so that no rebuild misses another's game.
    """
    players = Player.objects.select_for_update().filter(pk__in=player_ids).order_by("pk")
    return set(players.values_list("pk", flat=True))


def rebuild(player_id: int, edition: Edition) -> Stats:
    """Work out the player's stats in this edition from all their games, and store them."""
    fields = _count(_games(player_id, edition), edition, _imported(player_id, edition))
    stats = Stats(player_id=player_id, edition=edition, **fields)
    Stats.objects.bulk_create(
        [stats], update_conflicts=True, unique_fields=["player", "edition"], update_fields=fields
    )
    return stats


def figures_with(player_id: int | None, edition: Edition, imported: Totals) -> Figures:
    """What the player's figures would be with these totals."""
    return Stats(**_count(_games(player_id, edition), edition, imported)).figures


def figures_without(game: Game, edition: Edition) -> Figures:
    """What the player's figures would be had they not played this game."""
    others = _games(game.player_id, edition).exclude(pk=game.pk)
    return Stats(**_count(others, edition, _imported(game.player_id, edition))).figures


def _games(player_id: int | None, edition: Edition) -> GameQuerySet:
    return Game.objects.finished().filter(player=player_id, puzzle__edition=edition)


def _imported(player_id: int, edition: Edition) -> Totals | None:
    # In SQL, because every last guess does this, and the ORM takes longer than the query.
    query = "SELECT * FROM games_importedtotals WHERE player_id = %s AND edition_id = %s"
    found = ImportedTotals.objects.raw(query, [player_id, edition.pk])
    return next((imported.totals for imported in found), None)


def _count(games: GameQuerySet, edition: Edition, imported: Totals | None) -> dict[str, Any]:
    results = []
    apart = dict.fromkeys(["archive_played", "archive_won", "practice_played", "practice_won"], 0)
    rows = games.values_list("puzzle__date", "on_time", "outcome", "turn_count")
    for day, on_time, outcome, tries in rows:
        if day and on_time:
            results.append((day, tries if outcome == Outcome.WON else LOST))
        else:
            kind = "archive" if day else "practice"
            apart[f"{kind}_played"] += 1
            apart[f"{kind}_won"] += outcome == Outcome.WON
    figures = tally(results, imported, edition.freezes_from)
    return vars(figures) | {"frozen": [day.isoformat() for day in figures.frozen]} | apart


@transaction.atomic
def import_totals(player_id: int, edition: Edition, totals: Totals | None) -> None:
    """Replace the player's imported totals. None undoes the import."""
    if not lock(player_id):
        return
    ImportedTotals.objects.filter(player=player_id, edition=edition).delete()
    if totals:
        ImportedTotals.objects.create(player_id=player_id, edition=edition, **asdict(totals))
    rebuild(player_id, edition)
