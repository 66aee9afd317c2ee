"""Serves the extras of a game that the player has finished. Anyone else gets a 404."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games import features
from games.models import Game, Puzzle
from games.play.views import result_panel
from games.result.summary import summary
from games.rules import calendar
from games.web.puzzles import stored_daily_or_404, stored_practice_or_404
from games.web.requests import Request, visitor_zone
from games.web.responses import personal


@personal
@require_safe
def daily(request: Request, slug: str, day: date) -> HttpResponse:
    return extras(request, stored_daily_or_404(slug, day))


@personal
@require_safe
def practice(request: Request, slug: str, code: str) -> HttpResponse:
    return extras(request, stored_practice_or_404(slug, code))


def extras(request: Request, puzzle: Puzzle) -> HttpResponse:
    game = Game.load(player_id(request), puzzle)
    if not game.is_over:
        raise Http404
    context = result_panel.whole_panel(request, game)
    context["summary"] = summary(game, calendar.today(timezone.now(), visitor_zone(request)))
    for feature in features.installed():
        context |= feature.result_extras(game)
    return render(request, "result/extras.html", context)
