"""Shows the review of a game that the player has finished. Anyone else gets a 404."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games.models import Game, Puzzle
from games.play.display import review_url
from games.web.puzzles import stored_daily_or_404, stored_practice_or_404
from games.web.requests import Request
from games.web.responses import personal


@personal
@require_safe
def daily(request: Request, slug: str, day: date) -> HttpResponse:
    return _show(request, stored_daily_or_404(slug, day))


@personal
@require_safe
def practice(request: Request, slug: str, code: str) -> HttpResponse:
    return _show(request, stored_practice_or_404(slug, code))


def _show(request: Request, puzzle: Puzzle) -> HttpResponse:
    game = Game.load(player_id(request), puzzle)
    if review_url(game) is None:
        raise Http404
    # Imported late, so that a worker pays for NumPy only once it is asked for a review.
    from games.review.page import review

    context = {
        "review": review(game),
        "edition": puzzle.edition,
        "credit": game.puzzle.language_rules.credit,
    }
    return render(request, "review/page.html", context)
