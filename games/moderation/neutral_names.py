"""Neutral names, such as "Player 1", to replace those that an admin removes."""

from collections.abc import Iterable
from itertools import count

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Player
from games import nicknames


def neutral_nickname(player: Player, taken: Iterable[str]) -> str:
    with language_of(player):
        names = (_("Player %(number)d") % {"number": number} for number in count(1))
        return nicknames.first_free(names, taken)


def language_of(player: Player) -> translation.override:
    return translation.override(player.language or settings.LANGUAGE_CODE)
