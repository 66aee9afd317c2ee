from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games import display
from games.models import Edition, Stats
from games.views.request import Request, personal


@personal
@require_safe
def page(request: Request, slug: str) -> HttpResponse:
    edition = get_object_or_404(Edition, slug=slug)
    stats = Stats.objects.of(player_id(request), edition)
    context = {"edition": edition, "scoreboard": display.scoreboard(stats.figures, edition.tries)}
    return render(request, "games/stats.html", context)
