"""Every kind of row that points at a player, and what is done with the game's own kinds."""

from collections.abc import Callable
from typing import Any

from django.db.models import Max
from django.forms.models import model_to_dict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import FormerGuest, Player
from games import features, stats
from games.features import PlayerRows
from games.models import Edition, Game, ImportedTotals, Stats, Transfer
from games.play import display


def player_rows() -> list[PlayerRows]:
    """Return the game's own kinds of rows and the features', in the order of merging."""
    theirs = [rows for feature in features.installed() for rows in feature.player_rows]
    return [
        *(rows for rows in theirs if not rows.merges_after_games),
        PlayerRows(
            model=Game,
            merge=_move_games,
            merge_drops=_games_dropped,
            deletion_destroys=_games_destroyed,
            export_as="games",
            export=_games,
        ),
        *(rows for rows in theirs if rows.merges_after_games),
        PlayerRows(
            model=ImportedTotals,
            merge=_move_imported_totals,
            merge_drops=_imported_totals_dropped,
            deletion_destroys=_imported_totals_destroyed,
            export_as="imported_totals",
            export=_by_edition("imported_totals"),
        ),
        PlayerRows(
            model=Transfer,
            merge=_withdraw_transfer,
            deletion_destroys=lambda player: [],
            export_as="transfers",
            export=_transfers,
        ),
        PlayerRows(
            model=Stats,
            merge=_rebuild_stats,
            deletion_destroys=_stats_destroyed,
            export_as="stats",
            export=_by_edition("stats"),
        ),
        PlayerRows(
            model=FormerGuest,
            merge=_redirect_browsers,
            deletion_destroys=lambda player: [],
            export_as="merged_guests",
            export=_merged_guests,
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
    guest.games.update(player=player)


def _precedence(game: Game) -> tuple[bool, float]:
    """Sort the game to keep first: a finished one, then the earlier finish or the longer game."""
    return not game.is_over, game.finished_at.timestamp() if game.finished_at else -game.turn_count


def repeated_games(guest: Player, player: Player) -> int:
    """Count the puzzles that both have played."""
    return player.games.filter(puzzle__in=guest.games.values("puzzle")).count()


def _games_dropped(guest: Player, player: Player) -> list[str]:
    count = repeated_games(guest, player)
    note = ngettext(
        "%(count)d duplicate game was removed.", "%(count)d duplicate games were removed.", count
    )
    return [note % {"count": count}] if count else []


def _games_destroyed(player: Player) -> list[str]:
    count = player.games.count()
    line = ngettext("%(count)d game", "%(count)d games", count)
    return [line % {"count": count}] if count else []


def _move_imported_totals(guest: Player, player: Player) -> None:
    for totals in _smaller_imports(guest, player):
        totals.delete()
    guest.imported_totals.update(player=player)


def _smaller_imports(guest: Player, player: Player) -> list[ImportedTotals]:
    """Where both imported totals to an edition, pick those with fewer games, or else the older."""
    own = {totals.edition_id: totals for totals in player.imported_totals.all()}
    return [
        min(theirs, own[theirs.edition_id], key=lambda totals: (totals.played, totals.last_date))
        for theirs in guest.imported_totals.filter(edition__in=own).order_by("edition")
    ]


def _imported_totals_dropped(guest: Player, player: Player) -> list[str]:
    return [
        ngettext(
            "Stats for %(edition)s were imported twice, so the import with %(count)d game was "
            "removed.",
            "Stats for %(edition)s were imported twice, so the import with %(count)d games was "
            "removed.",
            totals.played,
        )
        % {"edition": totals.edition, "count": totals.played}
        for totals in _smaller_imports(guest, player)
    ]


def _imported_totals_destroyed(player: Player) -> list[str]:
    return [_("Your imported stats")] if player.imported_totals.exists() else []


def _withdraw_transfer(guest: Player, player: Player) -> None:
    """Delete the guest's link to another device, which must not lead to the account."""
    Transfer.objects.filter(player=guest).delete()


def _rebuild_stats(guest: Player, player: Player) -> None:
    for edition in Edition.objects.filter(pk__in=guest.stats.values("edition")):
        stats.rebuild(player.pk, edition)


def _stats_destroyed(player: Player) -> list[str]:
    best = player.stats.aggregate(best=Max("best_streak"))["best"]
    if not best:
        return [] if best is None else [_("Your statistics and badges")]
    line = ngettext(
        "Your statistics and badges, and a best streak of %(count)d day",
        "Your statistics and badges, and a best streak of %(count)d days",
        best,
    )
    return [line % {"count": best}]


def _redirect_browsers(guest: Player, player: Player) -> None:
    """Lead every browser that plays as the guest, or as one merged into it, to the player."""
    guest.former_guests.update(player=player)
    FormerGuest(pk=guest.pk, player=player).save()


def _merged_guests(player: Player) -> list[dict[str, Any]]:
    return [dict(row) for row in player.former_guests.order_by("ended_at").values("ended_at")]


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
