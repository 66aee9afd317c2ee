"""The help: a dialog with JavaScript, and a page without it."""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify

from accounts.models import USUAL_RULES
from accounts.players import current_player, update_player
from games.models import Edition, Puzzle
from games.models.puzzles import KINDS
from games.play import display
from games.play.home import can_be_home, home_slug
from games.play.views import heading
from games.play.views.game import game_at
from games.web.players import enrol
from games.web.requests import Request, named_zone, next_url
from games.web.responses import personal, see_other, shows_and_takes_forms

MAX_SLUG = 50


@personal
@shows_and_takes_forms
def how_to_play(request: Request) -> HttpResponse:
    back = next_url(request, "/")
    if request.method != "POST":
        return render(request, "play/help.html", {"next": back, **_explained(request)})
    kind, home = request.POST.get("kind"), request.POST.get("home", "")
    seen = [] if kind == display.GENERAL_RULES.kind else [kind if kind in KINDS else USUAL_RULES]
    enrol(request, named_zone(request), *seen)
    if can_be_home(home):
        update_player(request, home_edition=home)
        back = back if home == home_slug() else reverse("today", args=[home])
    if request.htmx:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return see_other(back)


def _explained(request: Request) -> dict[str, Any]:
    """Return the rules to show and, for a board that the query names, its link to the helper."""
    game = game_at(request, request.GET.get("board", ""))
    if game is None:
        return {"rules": _rules(request)}
    return {"rules": display.rules_of(game.puzzle), **heading.context(request, game)}


def _rules(request: Request) -> display.Rules:
    """Return the rules of the challenge or edition that the query names, or else the home's."""
    code, slug = (
        slugify(request.GET.get(name, "")[:MAX_SLUG]) for name in ("challenge", "edition")
    )
    if code and (puzzle := Puzzle.objects.filter(code=code, setter__isnull=False).first()):
        return display.rules_of(puzzle)
    slug = slug or home_slug(current_player(request).home_edition)
    if edition := Edition.objects.filter(slug=slug).first():
        return display.rules(edition, is_daily=True)
    return display.rules(Edition(), is_daily=True)
