"""The daily puzzles: today's, a date's, and the calendar of them all."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.players import current_player
from accounts.zones import is_zone
from games import schedule
from games.models import Edition, Puzzle
from games.play.home import home_slug
from games.play.views import game
from games.play.views.default_venue import DefaultVenue
from games.rules import calendar
from games.stats.history import calendar_of
from games.web.requests import Request, visitor_zone
from games.web.responses import personal, shows_and_takes_forms


def daily_or_404(slug: str, day: date, *, only_to_show: bool = False) -> Puzzle:
    try:
        puzzle = (schedule.shown_daily if only_to_show else schedule.open_daily)(slug, day)
    except schedule.ScheduleError as error:
        raise Http404 from error
    if puzzle is None:
        raise Http404
    return puzzle


@personal
@require_safe
def home(request: Request) -> HttpResponse:
    """Show the site's home edition, or redirect to the one that the player chose.

    A home-screen app may have none of the browser's cookies, so `?home=` can name the edition too.
    An htmx request is never redirected: its tab is already showing the site's edition.
    """
    chosen = home_slug(current_player(request).home_edition, request.GET.get("home", ""))
    if chosen != home_slug() and not request.htmx:
        zone = {"tz": request.GET["tz"]} if is_zone(request.GET.get("tz")) else None
        return redirect(reverse("today", args=[chosen], query=zone))
    try:
        return today(request, home_slug())
    except Http404:  # the site has no edition to open with
        return redirect("hub")


@personal
@require_safe
def today(request: Request, slug: str) -> HttpResponse:
    puzzle = daily_or_404(slug, calendar.today(timezone.now(), visitor_zone(request)))
    return game.show(DefaultVenue(request, puzzle), follows_today=True)


@game.takes_guesses(daily_or_404)
@personal
@shows_and_takes_forms
def dated(request: Request, slug: str, day: date) -> HttpResponse:
    puzzle = daily_or_404(slug, day, only_to_show=request.method != "POST")
    return game.show_or_guess(DefaultVenue(request, puzzle))


@personal
@require_safe
def archive(request: Request, slug: str) -> HttpResponse:
    edition = get_object_or_404(Edition, slug=slug, is_active=True)
    return render(
        request, "play/archive.html", {"edition": edition, **calendar_of(request, edition)}
    )
