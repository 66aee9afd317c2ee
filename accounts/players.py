"""Finds the player behind a request."""

import time
from typing import Any

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy

from accounts import devices, limits
from accounts.models import FormerGuest, Player, User

PLAYER_KEY = "player"
RENEWED_KEY = "renewed"
SIGNED_OUT_KEY = "signed_out"
"""True after a sign-out. False after a guest has left, since no account is there to sign in to."""
RENEW_AFTER_SECONDS = 24 * 3600

TAKEN_INTO_ACCOUNT = gettext_lazy(
    "A linked browser signed in, so your games are now in that account."
)
DELETED_ELSEWHERE = gettext_lazy("A linked browser deleted your games.")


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
    """The id of the request's player: for a guest, from the session alone.

    So it may be of a guest that another browser has merged or deleted, until `current_player` runs.
    """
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
        elif found and not stored:
            stored = _follow_guest(request, found)
        request.__dict__["_player"] = stored or Player()
    player: Player = request.__dict__["_player"]
    return player


def _follow_guest(request: HttpRequest, pk: int) -> Player | None:
    """Go on as the guest that this one was merged into, or else end the session and say why."""
    former = FormerGuest.objects.select_related("player").filter(pk=pk).first()
    if former is None:
        _end_session(request)
    elif former.player is None:
        forget_guest(request)
        messages.warning(request, DELETED_ELSEWHERE, fail_silently=True)
    elif former.player.user_id:  # a link between browsers must not open an account
        _end_session(request)
        messages.warning(request, TAKEN_INTO_ACCOUNT, fail_silently=True)
    else:
        attach(request, former.player)
        return former.player
    return None


def was_merged(request: HttpRequest, pk: int | None) -> bool:
    """Whether `pk`, from `player_id`, is a guest that another browser has merged into a new one."""
    return pk is not None and current_player(request).pk not in (pk, None)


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


def forget_guest(request: HttpRequest) -> None:
    """Make the browser a newcomer's. The guest, and its other browsers, stay as they are."""
    _end_session(request)
    request.session[SIGNED_OUT_KEY] = False
    request.__dict__["_player"] = Player()


def on_logout(*, request: HttpRequest, **signal: Any) -> None:
    """Change the CSRF token, so that the last player's forms do not work for the next one."""
    rotate_token(request)
    request.__dict__["_signed_out"] = True


def has_just_signed_out(request: HttpRequest) -> bool:
    """Whether this request has ended the browser's session, or found it ended."""
    return "_signed_out" in request.__dict__


def remember_sign_out(request: HttpRequest) -> None:
    request.session.setdefault(SIGNED_OUT_KEY, True)


def was_signed_out(request: HttpRequest) -> bool:
    """Whether the browser has been signed out, with no sign-in since."""
    return bool(request.session.get(SIGNED_OUT_KEY, has_just_signed_out(request)))


def is_left_signed_out(request: HttpRequest) -> bool:
    """Whether the browser's player changed by a sign-out, and not by a sign-in or a transfer."""
    player = current_player(request)
    if player.user_id or request.session.get(SIGNED_OUT_KEY) is False:
        return False
    return was_signed_out(request) or not player.pk


def _end_session(request: HttpRequest) -> None:
    request.session.flush()
    on_logout(request=request)


def player_context(request: HttpRequest) -> dict[str, Any]:
    if not hasattr(request, "session"):  # refused before the session middleware ran
        return {}
    return {"player": SimpleLazyObject(lambda: current_player(request))}
