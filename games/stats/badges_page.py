"""The page of badges: those that a player has earned, and their progress towards the rest."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games import cache
from games.models import Edition, ImportedTotals, Site
from games.rules.badges import KINDS
from games.stats import badges, views
from games.web.requests import Request
from games.web.responses import personal

SLUG = "badges"
"""Release 0.1.0 let an edition have this slug. If one does, the badges are at /badges/ instead."""


def address() -> str:
    return reverse("badges_elsewhere" if _is_slug_taken() else "badges")


def page_or_edition(request: Request) -> HttpResponse:
    return views.page(request, slug=SLUG) if _is_slug_taken() else page(request)


@cache.cached(size=1)
def _is_slug_taken() -> bool:
    return Edition.objects.filter(slug=SLUG).exists()


@personal
@require_safe
def page(request: Request) -> HttpResponse:
    player = player_id(request)
    shown = badges.of(player)
    out_of_reach = {*KINDS} if request.site.only_own_editions else set()
    if not request.site.offers(Site.Feature.CHALLENGES):
        out_of_reach.add("challenge")
    shown = [each for each in shown if each.slug not in out_of_reach or each.progress.is_earned]
    context = {
        "badges": shown,
        "earned": sum(badge.progress.is_earned for badge in shown),
        "editions": Edition.objects.known_to(player).filter(slug__in=KINDS),
        "has_imported": ImportedTotals.objects.filter(player=player).exists(),
    }
    return render(request, "stats/badges.html", context)
