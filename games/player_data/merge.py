"""Moves everything that a guest has to the account they sign in to, or to another guest."""

from dataclasses import dataclass

from django.db import transaction

from accounts.models import Player
from games import stats
from games.player_data.rows import player_rows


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
    if guest.user_id or len(stats.lock(guest.pk, player.pk)) < 2:
        return 0
    dropped = player.games.filter(puzzle__in=guest.games.values("puzzle")).count()
    for rows in player_rows():
        rows.merge(guest, player)
    _move_choices(guest, player)
    Player.objects.filter(pk=guest.pk).delete()
    return dropped


def _move_choices(guest: Player, player: Player) -> None:
    """Merge the help that each has seen. Take the guest's home edition if the player has none."""
    stored = Player.objects.filter(pk=player.pk)
    if guest.seen_help:
        stored.update(**stored.get().having_seen(*guest.known_rules))
    stored.filter(home_edition="").update(home_edition=guest.home_edition)
