"""An edition's schedule, by the month and by the day. Answers show only when asked for.

Each row of the month is a form that posts to its day's address. htmx gets the row back, and a plain
form gets a redirect to the month, or the day's own page if something is wrong.
"""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts.players import current_player
from accounts.receipts import takes_receipt_if
from games.models import Edition
from games.rules import calendar
from games.schedule.admin.changes import change_day
from games.schedule.admin.rows import Row, rows
from games.schedule.days import answer_keys
from games.schedule.dealer import unplayable_reason
from games.schedule.plans import FURTHEST
from games.web.months import Month
from games.web.requests import Request, named_zone, visitor_zone


def editors_today(request: HttpRequest) -> date:
    return calendar.today(timezone.now(), visitor_zone(request))


def viewable_edition(request: HttpRequest, pk: int) -> Edition:
    """Return the edition, if this admin may see its schedule."""
    if not any(request.user.has_perm(f"games.{verb}_edition") for verb in ("view", "change")):
        raise PermissionDenied
    return get_object_or_404(Edition.objects.select_related("word_list"), pk=pk)


def month_url(edition: Edition, day: date, *, reveal: bool = False) -> str:
    query = {"month": f"{day:%Y-%m}"} | ({"reveal": ""} if reveal else {})
    return reverse(
        "admin:games_edition_month", args=[edition.pk], query=query, fragment=f"day-{day}"
    )


def month_page(request: HttpRequest, pk: int) -> HttpResponse:
    edition, now, reveal = viewable_edition(request, pk), timezone.now(), "reveal" in request.GET
    month = Month.requested(
        request, edition.first_date, timezone.localdate() + FURTHEST, default=editors_today(request)
    )
    # The admin may not have played an open date yet, so those are revealed one at a time.
    days = _month_rows(edition, month, lambda day: reveal and not calendar.is_open(day, now))
    context = {"month": month, "rows": days, "reveal": reveal} | _gaps(edition, days)
    return _page(request, "month.html", edition, f"Schedule for {edition}", context)


@takes_receipt_if(lambda fields: "deal" in fields)
def day_page(request: Request, pk: int, day: date) -> HttpResponse:
    edition, reveal = viewable_edition(request, pk), "reveal" in request.GET
    month = Month(day.replace(day=1), edition.first_date, timezone.localdate() + FURTHEST)
    if not month.first <= day <= month.last:
        raise Http404
    context: dict[str, Any] = {"date": day, "is_chosen": True}
    keys = _pinned_keys(edition, day)
    if request.method == "POST":
        if not request.user.has_perm("games.change_edition"):
            raise PermissionDenied
        context["outcome"] = outcome = change_day(request, edition, day)
        if outcome.done and not request.htmx:
            messages.success(request, outcome.done)
            for warning in outcome.warnings:
                messages.warning(request, warning)
            return redirect(month_url(edition, day, reveal=request.GET.get("reveal") == "month"))
        if "deal" not in request.POST:
            reveal |= bool(outcome.done)  # the editor has just typed it
            context["typed"] = None if outcome.done else request.POST
    days = _month_rows(edition, month, lambda each: reveal and each == day)
    context["row"] = next(row for row in days if row.date == day)
    if not request.htmx:
        return _page(request, "day.html", edition, f"{edition} on {day}", context)
    if request.method == "POST":
        # A repeat is marked on both of its days, so the other day's warnings may have changed too.
        sharing = _dates_with(edition, month, keys | _pinned_keys(edition, day)) - {day}
        context |= _gaps(edition, days) | {"others": [row for row in days if row.date in sharing]}
    return _page(request, "row.html#reply", edition, "", context)


def _month_rows(edition: Edition, month: Month, reveals: Callable[[date], bool]) -> list[Row]:
    return rows(edition, max(month.start, month.first), min(month.end, month.last), reveals)


def _gaps(edition: Edition, days: list[Row]) -> dict[str, Any]:
    gaps = [row.date for row in days if row.is_gap]
    return {"gaps": gaps, "is_unplayable": bool(unplayable_reason(edition))}


def _pinned_keys(edition: Edition, day: date) -> set[str]:
    puzzle = edition.puzzles.filter(date=day, is_pinned=True).first()
    return answer_keys(puzzle) if puzzle else set()


def _dates_with(edition: Edition, month: Month, keys: set[str]) -> set[date | None]:
    pinned = edition.puzzles.filter(date__range=(month.start, month.end), is_pinned=True)
    return {puzzle.date for puzzle in pinned if keys & answer_keys(puzzle)}


def _page(
    request: HttpRequest, template: str, edition: Edition, title: str, context: dict[str, Any]
) -> HttpResponse:
    context = admin.site.each_context(request) | {"edition": edition, "title": title} | context
    context["is_nav_sidebar_enabled"] = False  # a row needs the width
    # The server's date may not be the editor's. Without their zone, only their browser can tell.
    if named_zone(request) or current_player(request).time_zone:
        context["today"] = editors_today(request)
    return render(request, f"admin/games/edition/{template}", context)
