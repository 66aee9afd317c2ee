"""What happens to a session's player when someone signs in, whichever way they came."""

from typing import Any

from django.http import HttpRequest

from accounts import devices
from accounts.models import Player, User
from accounts.players import PLAYER_KEY, SIGNED_OUT_KEY, attach
from accounts.signals import guest_signed_in

NOT_MINE_KEY = "not_mine"


def remember_not_mine(request: HttpRequest, *, not_mine: bool) -> None:
    """Keep the form's "These aren't mine" until the sign-in, which may need a second factor."""
    request.session[NOT_MINE_KEY] = not_mine


def on_login(*, request: HttpRequest, user: User, **signal: Any) -> None:
    """Attach the account's player to the session, and merge in its guest unless told not to."""
    should_merge = not request.session.pop(NOT_MINE_KEY, False)
    guest = Player.objects.filter(pk=request.session.get(PLAYER_KEY, 0), user=None).first()
    player, _ = Player.objects.get_or_create(user=user)
    if guest and guest.seen_help:
        Player.objects.filter(pk=player.pk).update(**player.having_seen(*guest.known_rules))
    if guest and should_merge:
        guest_signed_in.send(sender=Player, guest=guest, player=player, request=request)
    request.session.pop(SIGNED_OUT_KEY, None)
    attach(request, player)
    devices.record(request=request, user=user)


take_seat = on_login
"""The name under which release 0.1.0 offered `on_login`."""
