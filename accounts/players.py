"""Finds the player behind a request."""

import time
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from accounts import devices, limits
from accounts.models import Player, User

PLAYER_KEY = "player"
RENEWED_KEY = "renewed"
SIGNED_OUT_KEY = "signed_out"
RENEW_AFTER_SECONDS = 24 * 3600


class SignedOut(Exception):
    """The player for whom a form was rendered has since been signed out or deleted."""


def signed_in_user(request: HttpRequest) -> User | None:
    """The request's user. A guest costs no query, and a session that has been ended is emptied."""
    if SESSION_KEY not in request.session:
        return None
    if isinstance(request.user, User):
        return request.user
    _end_session(request)
    return None


def player_id(request: HttpRequest) -> int | None:
    """The id of the request's player: for a guest, from the session alone."""
    user = signed_in_user(request)
    found: int | None = request.session.get(PLAYER_KEY)
    if found and time.time() - request.session.get(RENEWED_KEY, 0) >= RENEW_AFTER_SECONDS:
        # Only a write extends a session and its cookie.
        request.session[RENEWED_KEY] = int(time.time())
        Player.objects.filter(pk=found).update(last_seen=timezone.now())
        if user:
            devices.record(request=request, user=user)
    return found


def current_player(request: HttpRequest) -> Player:
    """The request's player or, for a newcomer, an unsaved one with the default preferences."""
    if not hasattr(request, "_player"):
        found = player_id(request)
        stored = _read_player(found) if found else None
        if not stored and (user := signed_in_user(request)):
            # An account whose player was deleted must not go on as a guest.
            stored, _ = Player.objects.get_or_create(user=user)
            attach(request, stored)
        elif found and not stored:  # another browser took this guest into an account, or deleted it
            _end_session(request)
        request.__dict__["_player"] = stored or Player()
    player: Player = request.__dict__["_player"]
    return player


def _read_player(pk: int) -> Player | None:
    """Load a player in raw SQL, for speed: every page does, and a game's first and last guesses."""
    return next(iter(Player.objects.raw("SELECT * FROM accounts_player WHERE id = %s", [pk])), None)


def update_player(request: HttpRequest, **changes: Any) -> Player:
    """Store changes to the request's player. A newcomer becomes a guest here."""
    player = current_player(request)
    if has_just_signed_out(request) and request.POST:
        raise SignedOut
    changed = [name for name, value in changes.items() if getattr(player, name) != value]
    for name in changed:
        setattr(player, name, changes[name])
    if player.pk:
        player.save(update_fields=changed)
    else:
        limits.NEW_GUESTS.spend(limits.client_address(request))
        player.save()
        attach(request, player)
    return player


def hold_player(player: Player) -> None:
    """Lock the player's row until the transaction ends. Raises SignedOut if it was deleted."""
    if not Player.objects.select_for_update().filter(pk=player.pk).exists():
        raise SignedOut


def attach(request: HttpRequest, player: Player) -> None:
    request.session.update({PLAYER_KEY: player.pk, RENEWED_KEY: int(time.time())})
    request.__dict__["_player"] = player


def switch_to(request: HttpRequest, player: Player) -> None:
    """Give the browser to another player, with a new session key and a new CSRF token."""
    request.session.cycle_key()
    request.session.pop(SIGNED_OUT_KEY, None)
    rotate_token(request)
    attach(request, player)


def on_logout(*, request: HttpRequest, **signal: Any) -> None:
    """Change the CSRF token, so that the last player's forms do not work for the next one."""
    rotate_token(request)
    request.__dict__["_signed_out"] = True


def has_just_signed_out(request: HttpRequest) -> bool:
    """Whether this request has ended the browser's session, or found it ended."""
    return "_signed_out" in request.__dict__


def remember_sign_out(request: HttpRequest) -> None:
    request.session[SIGNED_OUT_KEY] = True


def was_signed_out(request: HttpRequest) -> bool:
    """Whether the browser has been signed out, with no sign-in since."""
    return has_just_signed_out(request) or SIGNED_OUT_KEY in request.session


def is_left_signed_out(request: HttpRequest) -> bool:
    """Whether the browser's player changed by a sign-out, and not by a sign-in or a transfer."""
    player = current_player(request)
    return not player.user_id and (was_signed_out(request) or not player.pk)


def _end_session(request: HttpRequest) -> None:
    request.session.flush()
    on_logout(request=request)


def player_context(request: HttpRequest) -> dict[str, Any]:
    if not hasattr(request, "session"):  # refused before the session middleware ran
        return {}
    return {"player": SimpleLazyObject(lambda: current_player(request))}
