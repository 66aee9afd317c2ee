"""The help: a dialog with JavaScript, and a page without it."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify

from accounts.models import USUAL_RULES
from accounts.players import update_player
from games.models import Edition, Puzzle
from games.models.puzzles import KINDS
from games.play import display
from games.play.home import home_slug
from games.web.players import enrol
from games.web.requests import Request, named_zone, next_url
from games.web.responses import personal, see_other, shows_and_takes_forms

MAX_SLUG = 50


@personal
@shows_and_takes_forms
def how_to_play(request: Request) -> HttpResponse:
    back = next_url(request, "/")
    if request.method != "POST":
        return render(request, "play/help.html", {"next": back, "rules": _rules(request)})
    kind, home = request.POST.get("kind"), request.POST.get("home", "")
    enrol(request, named_zone(request), kind if kind in KINDS else USUAL_RULES)
    if home_slug(home) == home:
        update_player(request, home_edition=home)
        back = back if home == home_slug() else reverse("today", args=[home])
    if request.htmx:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return see_other(back)


def _rules(request: Request) -> display.Rules:
    """Return the rules of the challenge or edition that the query names, or the usual ones."""
    code, slug = (
        slugify(request.GET.get(name, "")[:MAX_SLUG]) for name in ("challenge", "edition")
    )
    if code and (puzzle := Puzzle.objects.filter(code=code, setter__isnull=False).first()):
        return display.rules_of(puzzle)
    if edition := Edition.objects.filter(slug=slug).first():
        return display.rules(edition, is_daily=True)
    return display.rules(Edition(), is_daily=True)
