"""Serves the result of a game that the player has finished. Anyone else gets a 404."""

from datetime import date
from typing import TYPE_CHECKING, Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games.models import Game, Puzzle
from games.play.display import review_url
from games.play.views import result_line, result_panel
from games.rules import calendar
from games.web.puzzles import stored_daily_or_404, stored_practice_or_404
from games.web.requests import Request, visitor_zone
from games.web.responses import personal

if TYPE_CHECKING:
    from games.review.judging import Overall


@personal
@require_safe
def daily(request: Request, slug: str, day: date) -> HttpResponse:
    return extras(request, stored_daily_or_404(slug, day))


@personal
@require_safe
def practice(request: Request, slug: str, code: str) -> HttpResponse:
    return extras(request, stored_practice_or_404(slug, code))


def extras(request: Request, puzzle: Puzzle) -> HttpResponse:
    """The panel asks with `only=skill`. Without it, the reply has the panel's other parts too."""
    game = Game.load(player_id(request), puzzle)
    if not game.is_over:
        raise Http404
    context: dict[str, Any] = {"overall": _overall(game) if review_url(game) else None}
    if request.GET.get("only") == "skill":
        return HttpResponse(render_to_string("result/extras.html#skill", context))
    today = calendar.today(timezone.now(), visitor_zone(request))
    context["comparison"] = result_line.comparison(game, is_today=puzzle.date == today)
    return render(request, "result/extras.html", context | result_panel.panel(request, game))


def _overall(game: Game) -> "Overall":
    # Imported late, so that a worker pays for NumPy only once it has a game to judge.
    from games.review import judging

    return judging.overall(judging.judge(judging.list_of(game.puzzle), game))
