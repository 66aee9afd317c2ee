"""Keeps what a guest had when they sign in, and tells them of anything that was dropped."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player
from games.player_data.merge import merge_and_explain


def on_guest_signed_in(
    *, guest: Player, player: Player, request: HttpRequest | None = None, **signal: Any
) -> None:
    if (dropped := merge_and_explain(guest=guest, player=player)) and request:
        messages.warning(request, " ".join([_("Signed in."), dropped]), fail_silently=True)
