"""Lets a visitor play or create: stores them as a player, and holds them to the limits."""

from django.http import HttpRequest

from accounts import limits
from accounts.models import Player
from accounts.players import player_id, update_player
from accounts.zones import is_zone
from games.models import Game, Puzzle
from games.views.request import named_zone


def enrol(request: HttpRequest, zone: object) -> Player:
    """The stored player behind a POST. Whoever plays has no more need of the help."""
    return _store(request, zone, seen_help=True)


def admit_member(request: HttpRequest) -> Player:
    """The stored player who joins a league."""
    return _store(request, named_zone(request))


def admit_guess(request: HttpRequest, puzzle: Puzzle) -> Game:
    """The player's game, if they have not been guessing too fast."""
    player = player_id(request)
    if player:
        limits.GUESSES.spend(player)
    return Game.objects.of(player, puzzle)


def admit_creator(request: HttpRequest) -> Player:
    """The stored player who makes a league or a challenge, if they have not made too many."""
    player = admit_member(request)
    limits.CREATIONS.spend(player.pk)
    limits.CREATIONS.spend(limits.client_address(request), share=limits.PLAYERS_AN_ADDRESS)
    return player


def _store(request: HttpRequest, zone: object, **changes: object) -> Player:
    return update_player(request, **changes, **({"time_zone": zone} if is_zone(zone) else {}))
