from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games import features
from games.models import Site
from games.web.requests import Request
from games.web.responses import personal


@personal
@require_safe
def page(request: Request) -> HttpResponse:
    """Show a card for each feature that is on, listing the player's own leagues, sets and so on."""
    offered = {
        each.name: each for each in features.installed() if each.name in request.site.offered
    }
    context = {
        "cards": [f"{name}/friends_card.html" for name in Site.Feature if name in offered],
        "takes_codes": any(each.joinable is not None for each in offered.values()),
    }
    if player := player_id(request):
        for feature in offered.values():
            context |= feature.friends_card(player)
    return render(request, "friends/page.html", context)
