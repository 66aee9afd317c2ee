"""Lets a guest go on in another browser, which has cookies of its own."""

from django.db import transaction

from accounts.models import Player
from accounts.players import hold_player
from games import stats
from games.models import Transfer, short_codes
from games.player_data.merge import merge_and_explain


@transaction.atomic
def offer(guest: Player) -> Transfer:
    """Make a new link and short code, replacing any that the guest had."""
    hold_player(guest)
    Transfer.objects.filter(player=guest).delete()
    return Transfer.objects.create(player=guest)


def find_by_short_code(typed: str) -> Transfer | None:
    return Transfer.objects.live().filter(short_code=short_codes.read(typed)).first()


@transaction.atomic
def accept(transfer: Transfer, *, bringing: Player | None) -> str:
    """Use the transfer up, and merge the other browser's guest into the one who made it.

    Returns a message of what that dropped. Raises Transfer.DoesNotExist if it is no longer live.
    """
    stats.lock(transfer.player_id, *([bringing.pk] if bringing else []))
    Transfer.objects.live().get(pk=transfer.pk).delete()
    if bringing is None:
        return ""
    hold_player(bringing)  # a linked browser may have just merged it into a third guest
    return merge_and_explain(guest=bringing, player=transfer.player)
