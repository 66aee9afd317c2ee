"""Stores a visitor as a player when they first do something that must be kept."""

from django.http import HttpRequest

from accounts import limits
from accounts.models import Player
from accounts.players import current_player, update_player
from accounts.zones import is_zone
from games.web.requests import named_zone


def enrol(request: HttpRequest, zone: object, *seen_rules: str) -> Player:
    """Store the visitor as a player, if they are not one yet, and note that they saw the help.

    `seen_rules` are the kinds of rules that the help need not open for again.
    """
    return _store(request, zone, **current_player(request).having_seen(*seen_rules))


def stored_player(request: HttpRequest) -> Player:
    """Store the visitor as a player, if they are not one yet. The help still opens for them."""
    return _store(request, named_zone(request))


def stored_creator(request: HttpRequest) -> Player:
    """Like `stored_player`, for someone who creates something. Raises LimitReached if too often."""
    player = stored_player(request)
    limits.CREATIONS.spend(player.pk)
    limits.CREATIONS.spend(limits.client_address(request), share=limits.PLAYERS_AN_ADDRESS)
    return player


def _store(request: HttpRequest, zone: object, **changes: object) -> Player:
    return update_player(request, **changes, **({"time_zone": zone} if is_zone(zone) else {}))
