"""The pages for importing a player's totals from another game."""

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.players import current_player
from games import stats
from games.models import Edition, ImportedTotals
from games.models.puzzles import CLASSIC
from games.rules import calendar
from games.stats.forms import TotalsForm, as_typed
from games.stats.scoreboard import scoreboard
from games.web.players import stored_player
from games.web.requests import Request, named_zone, visitor_zone
from games.web.responses import form_status, personal, see_other, shows_and_takes_forms


@personal
@shows_and_takes_forms
def import_totals(request: Request) -> HttpResponse:
    player, zone = current_player(request), visitor_zone(request)
    edition, choices = _editions(request)
    imported = ImportedTotals.objects.filter(player=player.pk, edition=edition).first()
    if "undo" in request.POST:
        if not imported:
            return _done(request, edition, _("There were no imported stats to remove."))
        stats.import_totals(player.pk, edition, None)
        message = _("Imported stats removed. The games you played here have not changed.")
        return _done(request, edition, message)

    form = TotalsForm(
        request.POST if request.method == "POST" else None,
        edition=edition,
        choices=choices,
        today=calendar.today(timezone.now(), zone),
        earlier=imported.totals if imported else None,
    )
    context = {"form": form, "edition": edition, "imported": imported}
    if not form.is_valid() or "change" in request.POST:
        return render(request, "stats/import.html", context, status=form_status(form))
    if "confirm" in request.POST:
        stats.import_totals(stored_player(request).pk, edition, form.totals)
        return _done(request, edition, _("Your stats were imported."))
    preview = {
        "totals": form.totals,
        "scoreboard": scoreboard(
            stats.figures_with(player.pk, edition, form.totals), edition.tries
        ),
        "fields": as_typed(form.totals)
        | {"edition": edition.slug, "tz": named_zone(request) or ""},
    }
    return render(request, "stats/import_preview.html", context | preview)


def _editions(request: Request) -> tuple[Edition, list[Edition]]:
    """Return the edition that the request names (Classic by default), and all the choices."""
    named = request.POST.get("edition") or request.GET.get("edition")
    slug = named or CLASSIC
    if not slug.isprintable():  # PostgreSQL would raise on a NUL
        raise Http404
    known = Edition.objects.known_to(current_player(request).pk).values("pk")
    usual = Q(slug=slug)
    if not named and request.site.only_own_editions:
        usual = Q(pk=request.site.home_edition_id or 0, is_bundled=False)
    choices = list(Edition.objects.filter(Q(pk__in=known) | usual))
    edition = next((each for each in choices if each.slug == slug), None)
    if not choices or (named and not edition):
        raise Http404
    return edition or choices[0], choices


def _done(request: Request, edition: Edition, message: str) -> HttpResponse:
    messages.success(request, message)
    is_usual = edition.slug == CLASSIC and not request.site.only_own_editions
    return see_other(reverse("stats", args=[] if is_usual else [edition.slug]))
