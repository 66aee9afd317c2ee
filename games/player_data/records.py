"""Everything that is kept about a player: to download, or to delete."""

from typing import Any

from django.db import transaction
from django.forms.models import model_to_dict

from accounts.models import FormerGuest, Player, User
from accounts.records import account_record, forget_admin_history
from games import features, stats
from games.player_data.rows import player_rows

FORMAT = 1


def export(player: Player) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "account": account_record(player.user) if player.user else None,
        "player": model_to_dict(player, exclude=["id", "user"]),
        **{rows.export_as: rows.export(player) if player.pk else [] for rows in player_rows()},
    }


def destroyed_by_erasing(player: Player) -> list[str]:
    """List all that `erase` would destroy, other than the account and the settings."""
    if not player.pk:
        return []
    return [line for rows in player_rows() for line in rows.deletion_destroys(player)]


@transaction.atomic
def erase(player: Player, *, keep_admin_log: bool = False) -> None:
    """Delete the player, their account and all that is theirs, in one transaction."""
    user = User.objects.select_for_update().filter(pk=player.user_id or 0).first()
    if not (player.pk and stats.lock(player.pk)):
        return
    for feature in features.installed():
        feature.before_deleting_player(player)
    if user and not keep_admin_log:
        forget_admin_history(user)
    if not user:
        FormerGuest(pk=player.pk, player=None).save()
    (user or player).delete()
