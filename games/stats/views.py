"""A player's figures and calendar in one edition."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.languages import languages
from games.models import Edition, Game, ImportedTotals, Stats
from games.models.puzzles import CLASSIC
from games.rules.streaks import MAX_FREEZES
from games.stats import habits
from games.stats.history import calendar_of
from games.stats.scoreboard import scoreboard
from games.web.requests import Request
from games.web.responses import personal


@personal
@require_safe
def usual_page(request: Request) -> HttpResponse:
    """Show Classic's figures. On a site that hides Classic, go to the home edition's."""
    if not request.site.only_own_editions:
        return page(request, CLASSIC)
    editions = Edition.objects.known_to(current_player(request).pk)
    home = Edition.objects.offered().filter(pk=request.site.home_edition_id or 0)
    edition = home.first() or editions.first()
    return redirect("stats", edition.slug) if edition else redirect("hub")


@personal
@require_safe
def page(request: Request, slug: str) -> HttpResponse:
    edition, player = get_object_or_404(Edition, slug=slug), current_player(request)
    month = calendar_of(request, edition)
    figures, now = month["stats"].figures, month["now"]
    freezes = figures.freezes_held(now)
    todays = Game.objects.filter(
        player=player.pk, puzzle__edition=edition, puzzle__date=month["today"]
    )
    context = {
        "edition": edition,
        "is_waiting": edition.is_active and not todays.finished().exists(),
        "editions": (Edition.objects.not_hidden() | Edition.objects.filter(pk=edition.pk)).filter(
            pk__in=Stats.objects.filter(player=player.pk).values("edition")
        ),
        "scoreboard": scoreboard(figures, edition.tries),
        "freezes": freezes,
        "wins_to_freeze": figures.wins_to_next_freeze(now) if freezes < MAX_FREEZES else None,
        "habits": habits.of(player.pk, edition),
        "words_language": languages()[edition.word_list.language],
        "imported": ImportedTotals.objects.filter(player=player.pk, edition=edition).first(),
        **month,
    }
    return render(request, "stats/page.html", context)
