"""Every kind of row that points at a player, and how the game's own are merged and exported."""

from collections.abc import Callable
from typing import Any

from django.forms.models import model_to_dict

from accounts.models import Player
from games import features, play, stats
from games.features import PlayerRows
from games.models import Edition, Game, ImportedTotals, Stats, Transfer
from games.play import display


def player_rows() -> list[PlayerRows]:
    """Return the game's own kinds of rows and the features', in the order of merging."""
    theirs = [rows for feature in features.installed() for rows in feature.player_rows]
    return [
        *(rows for rows in theirs if not rows.merges_after_games),
        PlayerRows(model=Game, merge=_move_games, export_as="games", export=_games),
        *(rows for rows in theirs if rows.merges_after_games),
        PlayerRows(
            model=ImportedTotals,
            merge=_move_imported_totals,
            export_as="imported_totals",
            export=_by_edition("imported_totals"),
        ),
        PlayerRows(
            model=Transfer, merge=_withdraw_transfer, export_as="transfers", export=_transfers
        ),
        PlayerRows(
            model=Stats, merge=_rebuild_stats, export_as="stats", export=_by_edition("stats")
        ),
    ]


def _move_games(guest: Player, player: Player) -> None:
    """Move the guest's games. Where both played a puzzle, `_precedence` picks the one to keep."""
    # Locked, so that a guess still on its way cannot change which of two games is kept.
    games = Game.objects.select_for_update()
    theirs = {game.puzzle_id: game for game in games.filter(player=guest)}
    for own in games.filter(player=player, puzzle__in=guest.games.values("puzzle")):
        _, loser = sorted([own, theirs[own.puzzle_id]], key=_precedence)
        loser.delete()
    if not player.hard_mode:  # the account's setting wins
        play.leave_hard_mode(guest)
    guest.games.update(player=player)


def _precedence(game: Game) -> tuple[bool, float]:
    """Sort the game to keep first: a finished one, then the earlier finish or the longer game."""
    return not game.is_over, game.finished_at.timestamp() if game.finished_at else -game.turn_count


def _move_imported_totals(guest: Player, player: Player) -> None:
    """Move the guest's imported totals, except for editions where the player has their own."""
    guest.imported_totals.exclude(edition__in=player.imported_totals.values("edition")).update(
        player=player
    )


def _withdraw_transfer(guest: Player, player: Player) -> None:
    """Delete the guest's link to another device, which must not lead to the account."""
    Transfer.objects.filter(player=guest).delete()


def _rebuild_stats(guest: Player, player: Player) -> None:
    for edition in Edition.objects.filter(pk__in=guest.stats.values("edition")):
        stats.rebuild(player.pk, edition)


def _games(player: Player) -> list[dict[str, Any]]:
    games = player.games.select_related("puzzle__edition").order_by("started_at")
    return [display.record(game) for game in games]


def _transfers(player: Player) -> list[dict[str, Any]]:
    """Return the player's transfers, without the codes that would let a reader of the file in."""
    return [dict(row) for row in Transfer.objects.filter(player=player).values("expires_at")]


def _by_edition(rows: str) -> Callable[[Player], list[dict[str, Any]]]:
    return lambda player: [
        model_to_dict(row, exclude=["id", "player"]) | {"edition": row.edition.slug}
        for row in getattr(player, rows).select_related("edition")
    ]
