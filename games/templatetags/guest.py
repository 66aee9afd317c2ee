from typing import Any

from django import template

from accounts.players import current_player
from games.player_data import merge
from games.site.signups import may_sign_up

register = template.Library()


@register.inclusion_tag("player_data/guest_summary.html", takes_context=True)
def guest_summary(
    context: template.Context, is_new_account: bool = False, is_transfer: bool = False
) -> dict[str, Any]:
    """Show, on a sign-in form, what the guest's games would add to the account.

    It includes a way to say that they are someone else's.
    """
    request = context["request"]
    player = current_player(request)
    if not player.pk or player.user_id:
        return {}
    return {
        "belongings": merge.belongings(player),
        "not_mine": "not_mine" in (request.POST or request.GET),
        "is_new_account": is_new_account,
        "is_transfer": is_transfer,
        "may_sign_up": may_sign_up(request),
    }
