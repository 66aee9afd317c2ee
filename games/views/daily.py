"""Finds the daily puzzle that a route names."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from games import schedule
from games.models import Puzzle
from games.models.puzzles import CLASSIC
from games.rules import calendar
from games.views import table
from games.views.request import Request, visitor_zone
from games.views.responses import personal, shows_and_takes_forms


def home(request: Request) -> HttpResponse:
    try:
        return today(request, CLASSIC)
    except Http404:  # a site that runs only its own editions
        return redirect("hub")


@personal
@require_safe
def today(request: Request, slug: str) -> HttpResponse:
    puzzle = daily_or_404(slug, calendar.today(timezone.now(), visitor_zone(request)))
    return table.show(request, puzzle, follows_today=True)


@personal
@shows_and_takes_forms
def dated(request: Request, slug: str, day: date) -> HttpResponse:
    return table.show_or_guess(request, daily_or_404(slug, day))


def daily_or_404(slug: str, day: date) -> Puzzle:
    try:
        puzzle = schedule.open_daily(slug, day)
    except schedule.ScheduleError as error:
        raise Http404 from error
    if puzzle is None:
        raise Http404
    return puzzle
