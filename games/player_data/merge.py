"""Moves everything that a guest has to the account they sign in to, or to another guest."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import stats
from games.player_data.rows import player_rows, repeated_games

SETTINGS = [
    "hard_mode",
    "high_contrast",
    "small_letters",
    "theme",
    "language",
    "home_edition",
    "time_zone",
]
# Two switches that are both on agree, and the next page sets the time zone again.
DROPPED_SETTINGS = {
    "theme": _("This browser’s theme setting was not kept."),
    "language": _("This browser’s language setting was not kept."),
    "home_edition": _("This browser’s setting for which game opens first was not kept."),
}


@dataclass(frozen=True)
class Belongings:
    """What a guest has, for the sign-in form to say what the account will get."""

    finished: int
    unfinished: int
    has_imported_totals: bool
    has_friends: bool

    def __bool__(self) -> bool:
        return any(vars(self).values())


def belongings(guest: Player) -> Belongings:
    return Belongings(
        finished=guest.games.finished().count(),
        unfinished=guest.games.unfinished().count(),
        has_imported_totals=guest.imported_totals.exists(),
        has_friends=any(rows.of(guest).exists() for rows in player_rows() if rows.involves_friends),
    )


@transaction.atomic
def merge(*, guest: Player, player: Player) -> int:
    """Move all that `guest` has to `player`, and delete the guest. A repeat changes nothing.

    Returns how many games were dropped because both had played the same puzzle.
    """
    if not _lock_both(guest, player):
        return 0
    dropped = repeated_games(guest, player)
    for rows in player_rows():
        rows.merge(guest, player)
    _move_settings(guest, player)
    Player.objects.filter(pk=guest.pk).delete()
    return dropped


@transaction.atomic
def merge_and_explain(*, guest: Player, player: Player) -> str:
    """Like `merge`, but return sentences that tell the player what was dropped, if anything was."""
    if not _lock_both(guest, player):
        return ""
    notes = [note for rows in player_rows() for note in rows.merge_drops(guest, player)]
    theirs, own = _chosen_settings(guest), _chosen_settings(player)
    notes += [
        str(note)
        for name, note in DROPPED_SETTINGS.items()
        if name in theirs and name in own and theirs[name] != own[name]
    ]
    merge(guest=guest, player=player)
    return " ".join(notes)


def _lock_both(guest: Player, player: Player) -> bool:
    """Lock the two players, and return whether there is a guest to merge."""
    return not guest.user_id and len(stats.lock(guest.pk, player.pk)) == 2


def _chosen_settings(player: Player) -> dict[str, object]:
    """Read the settings that are not at their defaults."""
    stored, untouched = Player.objects.values(*SETTINGS).get(pk=player.pk), Player()
    return {name: value for name, value in stored.items() if value != getattr(untouched, name)}


def _move_settings(guest: Player, player: Player) -> None:
    """Keep the settings that either chose, the player's first, and the help that either saw."""
    stored = Player.objects.filter(pk=player.pk)
    changes = _chosen_settings(guest) | _chosen_settings(player)
    if guest.seen_help:
        changes |= stored.get().having_seen(*guest.known_rules)
    stored.update(**changes)
    player.refresh_from_db(fields=SETTINGS)
