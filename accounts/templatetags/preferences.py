import json

from django import template

from accounts.models import Player
from accounts.preferences import choices_of

register = template.Library()


@register.filter
def as_shown(player: Player, is_game_hard: bool = False) -> str:
    """JSON for the settings form's `shown` field. In a hard game, hard mode is shown as on."""
    return json.dumps(choices_of(player) | ({"hard_mode": True} if is_game_hard else {}))
