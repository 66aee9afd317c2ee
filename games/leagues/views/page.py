"""A league's own page: a date's games, the tables, the month's race and the past winners."""

import hashlib
from datetime import date
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.origin import public_url
from games.leagues import day, race, reactions, standings, winners
from games.leagues.digest.status import notice
from games.leagues.forms import ReactionForm
from games.leagues.models import League, Member
from games.leagues.standings import Standings
from games.leagues.views.members import member_or_404
from games.models import Game, Puzzle
from games.rules import calendar
from games.rules.points import is_weekend, month_of, ranks, week_of
from games.web.invitations import invitation, qr_svg
from games.web.requests import Request, visitor_zone
from games.web.responses import personal, see_other

PERIODS = ["week", "month", "all"]
CHOICES = ["day", "page", "period", "records", "winners"]
"""The query parameters that choose what the page shows."""
BEST_RECORDS = 20
RECENT_WINNERS = 12
NAMES_OF_A_TIE = 10


@personal
@require_safe
def show(request: Request, code: str) -> HttpResponse:
    """Show the league's page.

    htmx polls this view, and gets only the part that changes. It sends the version that it has as
    `seen`, and gets 204 if that is still current.
    """
    viewer = member_or_404(request, code)
    league, version = viewer.league, _version(request, viewer)
    if request.htmx and request.GET.get("seen") == version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = _live(request, viewer, version)
    # Rendered here, not included by the page, for speed. That deep in the call stack, CPython would
    # allocate and free memory for its frames on each of a full league's thousand loop iterations.
    context["live"] = render_to_string("leagues/live.html", context, request)
    if request.htmx:
        return HttpResponse(context["live"])
    context |= invitation(request, league.get_invite_url())
    context["qr"] = reverse("invite_qr", args=[code])  # a link, as the QR code is seldom opened
    context |= {"is_owner": viewer == league.owner(), "digest": notice(league)}
    return render(request, "leagues/page.html", context)


@personal
@require_POST
def react(request: Request, code: str) -> HttpResponse:
    viewer, form = member_or_404(request, code), ReactionForm(request.POST)
    is_done = form.is_valid() and reactions.react(
        sender=viewer,
        receiver_id=form.cleaned_data["member"],
        day=form.cleaned_data["date"],
        kind=form.cleaned_data["reaction"],
    )
    if request.htmx:  # if the game has gone, so does its card
        return render(
            request, "leagues/live.html", _live(request, viewer, _version(request, viewer))
        )
    page = viewer.league.get_absolute_url() + _query(request)
    if not is_done:
        messages.error(request, _("Your reaction was not saved. That game may have been removed."))
        return see_other(page)
    return see_other(f"{page}#game-{form.cleaned_data['member']}")


@personal
@require_safe
def invite_qr(request: Request, code: str) -> HttpResponse:
    link = public_url(request, member_or_404(request, code).league.get_invite_url())
    return HttpResponse(qr_svg(link), content_type="image/svg+xml")


def _dates(request: Request, league: League) -> tuple[date, date]:
    """The date to show, kept within the league's life, and the viewer's today."""
    today = calendar.today(timezone.now(), visitor_zone(request))
    try:
        asked = date.fromisoformat(request.GET.get("day", ""))
    except ValueError:
        asked = today
    return min(max(asked, standings.first_date(league)), today), today


def _query(request: Request, **changes: object) -> str:
    """Return the current query string with some parameters changed. None removes one."""
    choices: dict[str, Any] = {name: request.GET.get(name) for name in CHOICES} | changes
    query = urlencode({name: value for name, value in choices.items() if value})
    return f"?{query}" if query else ""


def _version(request: Request, viewer: Member) -> str:
    """Return a hash of everything that the page shows.

    It is taken before the page's data is read, so a change in between shows at the next poll.
    """
    league, now = viewer.league, timezone.now()
    shown, today = _dates(request, league)
    first_open = calendar.earliest_open(now)
    changing = Q(date=shown) | Q(date__range=(first_open, calendar.latest_open(now)))
    games = Game.objects.finished().filter(
        puzzle__in=Puzzle.objects.filter(changing, edition=league.edition_id),
        player__in=league.members.values("player"),
    )
    facts = [
        (viewer.pk, get_language(), shown, today, first_open, league.name, league.skips_weekends),
        list(league.members.order_by("pk").values_list("pk", "nickname", "revision")),
        league.former_members.aggregate(Count("pk")),
        games.count(),
        day.reactions_version(viewer, shown),
    ]
    return hashlib.blake2s(repr(facts).encode(), digest_size=8).hexdigest()


def _live(request: Request, viewer: Member, version: str) -> dict[str, Any]:
    """Return the context of leagues/live.html."""
    league = viewer.league
    shown, today = _dates(request, league)
    url, scores = league.get_absolute_url(), standings.of(league)
    games = day.seen_by(viewer, scores.members, shown, request.GET.get("page"))
    totals = [scores.totals(week_of(today)), scores.totals(month_of(today)), scores.totals()]
    period = next((each for each in PERIODS if each == request.GET.get("period")), PERIODS[0])
    own_week = zip(scores.members, ranks(totals[0]), totals[0], strict=True)
    most_records = len(scores.members) if request.GET.get("records") == "all" else BEST_RECORDS

    def day_url(other: date) -> str | None:
        query = _query(request, day=None if other == today else other, page=None)
        return url + query if scores.start <= other <= today else None

    return {
        "league": {
            "name": league.name,
            "code": league.code,
            "skips_weekends": league.skips_weekends,
        },
        "edition": league.edition,
        "version": version,
        "query": _query(request),
        "date": shown,
        "is_today": shown == today,
        "is_open": calendar.is_open(shown, timezone.now()),
        "is_left_out": league.skips_weekends and is_weekend(shown),
        "earlier": day_url(shown - calendar.DAY),
        "later": day_url(shown + calendar.DAY),
        "day": games,
        "pages": [(each, _query(request, page=each)) for each in games.page.paginator.page_range],
        "streak": scores.streak(shown),
        "week_rank": next(
            (rank for each, rank, won in own_week if each.pk == viewer.pk and won), None
        ),
        "period": period,
        "period_urls": {each: _query(request, period=each) for each in PERIODS},
        "rows": _rows(scores, totals, PERIODS.index(period), viewer),
        "records": _records(league, scores, viewer, most_records),
        "all_records_url": _query(request, records="all"),
        "all_winners_url": _query(request, winners="all"),
        "race": race.of_month(scores, viewer, shown, today),
        **_winners(league, scores, None if request.GET.get("winners") == "all" else RECENT_WINNERS),
    }


def _rows(
    scores: Standings, totals: list[list[int]], by: int, viewer: Member
) -> list[tuple[object, ...]]:
    """Return the rows of the points table, sorted by the period at index `by`.

    The numbers are safe strings, or the template would localize and escape up to 2,000 of them.
    """
    lines = zip(scores.members, ranks(totals[by]), *totals, strict=True)
    return [
        (member.pk == viewer.pk, member.nickname, *map(SafeString, figures))
        for member, *figures in sorted(lines, key=lambda line: line[1])
    ]


def _records(
    league: League, scores: Standings, viewer: Member, most: int
) -> list[tuple[object, ...]]:
    """Return the rows of "Wins and averages": the best `most` members, and the viewer."""
    return [
        (member == viewer, member.nickname, wins, average)
        for position, (member, wins, average) in enumerate(standings.records(league, scores))
        if position < most or member == viewer
    ]


def _winners(league: League, scores: Standings, most: int | None) -> dict[str, Any]:
    past = winners.past(league, scores, NAMES_OF_A_TIE)
    weeks = [won for won in past if won.is_week][:most]
    months = [won for won in past if not won.is_week][:most]
    return {
        "weeks": weeks,
        "months": months,
        "has_earlier_winners": len(weeks + months) < len(past),
    }
