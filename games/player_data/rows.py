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
    """The game's own and the features', in the order in which they are merged."""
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
    # Locked, so that a guess still on its way cannot change which of two games stands.
    games = Game.objects.select_for_update()
    theirs = {game.puzzle_id: game for game in games.filter(player=guest)}
    for own in games.filter(player=player, puzzle__in=guest.games.values("puzzle")):
        _, loser = sorted([own, theirs[own.puzzle_id]], key=_precedence)
        loser.delete()
    if not player.hard_mode:  # the account's settings stand
        play.leave_hard_mode(guest)
    guest.games.update(player=player)


def _precedence(game: Game) -> tuple[bool, float]:
    """Lowest stands: finished before unfinished, then the earlier finish or the longer game."""
    return not game.is_over, game.finished_at.timestamp() if game.finished_at else -game.turn_count


def _move_imported_totals(guest: Player, player: Player) -> None:
    """The account's own stand."""
    guest.imported_totals.exclude(edition__in=player.imported_totals.values("edition")).update(
        player=player
    )


def _withdraw_transfer(guest: Player, player: Player) -> None:
    """A link that the guest made must not lead to the account."""
    Transfer.objects.filter(player=guest).delete()


def _rebuild_stats(guest: Player, player: Player) -> None:
    for edition in Edition.objects.filter(pk__in=guest.stats.values("edition")):
        stats.rebuild(player.pk, edition)


def _games(player: Player) -> list[dict[str, Any]]:
    games = player.games.select_related("puzzle__edition").order_by("started_at")
    return [display.record(game) for game in games]


def _transfers(player: Player) -> list[dict[str, Any]]:
    """Without their codes, which would let a reader of the file in."""
    return [dict(row) for row in Transfer.objects.filter(player=player).values("expires_at")]


def _by_edition(rows: str) -> Callable[[Player], list[dict[str, Any]]]:
    return lambda player: [
        model_to_dict(row, exclude=["id", "player"]) | {"edition": row.edition.slug}
        for row in getattr(player, rows).select_related("edition")
    ]
