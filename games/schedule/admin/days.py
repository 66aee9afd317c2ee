"""An edition's schedule, by the month and by the day. Answers show only when asked for."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.players import current_player
from accounts.receipts import takes_receipt_if
from games import schedule
from games.models import Edition, Puzzle
from games.rules import calendar
from games.rules.streaks import Figures
from games.schedule.days import answer_keys
from games.schedule.listed import ListedWords
from games.schedule.plans import FURTHEST, PlannedDay, check_plan, store_plan
from games.stats import crowd
from games.stats.scoreboard import Scoreboard, scoreboard
from games.web.months import Month
from games.web.requests import named_zone, visitor_zone


@dataclass(frozen=True)
class Day:
    is_pinned: bool
    is_unlisted: bool
    is_started: bool
    is_open: bool
    answers: list[str] | None
    results: Scoreboard | None


def editors_today(request: HttpRequest) -> date:
    return calendar.today(timezone.now(), visitor_zone(request))


def month_page(request: HttpRequest, pk: int) -> HttpResponse:
    edition, today = _edition(request, pk), editors_today(request)
    month = Month.requested(
        request, edition.first_date, timezone.localdate() + FURTHEST, default=today
    )
    puzzles = list(edition.puzzles.filter(date__range=(month.start, month.end)))
    results = crowd.results(puzzle.pk for puzzle in puzzles)
    reveal, listed = "reveal" in request.GET, _listed(puzzles)
    days = {
        # The admin may not have played an open date yet, so those are revealed one at a time.
        puzzle.date: _day(puzzle, listed, results.get(puzzle.pk), reveal and not _is_open(puzzle))
        for puzzle in puzzles
        if puzzle.date
    }
    context: dict[str, Any] = {"month": month, "weeks": month.weeks(days), "reveal": reveal}
    # The server's date may not be the editor's. Without their zone, only their browser can tell.
    if named_zone(request) or current_player(request).time_zone:
        context["today"] = today
    return _page(request, "month.html", edition, f"Schedule for {edition}", context)


@takes_receipt_if(lambda fields: "deal" in fields)
def day_page(request: HttpRequest, pk: int, day: date) -> HttpResponse:
    edition, error, doubts = _edition(request, pk), None, []
    if not edition.first_date <= day <= timezone.localdate() + FURTHEST:
        raise Http404
    if request.method == "POST":
        if not request.user.has_perm("games.change_edition"):
            raise PermissionDenied
        try:
            with transaction.atomic():
                _refuse_to_replace_newer_pin(request, edition, day)
                if not (doubts := _warnings_to_confirm(request, edition, day)):
                    return _change(request, edition, day)
        except schedule.ScheduleError as refusal:
            error = str(refusal)
    context: dict[str, Any] = {
        "date": day,
        "error": error,
        "doubts": doubts,
        "typed": request.POST.get("words", ""),
        "shown": _fingerprint(edition, day, _pinned_keys(edition, day)),
    }
    if puzzle := edition.puzzles.filter(date=day).first():
        results = crowd.results([puzzle.pk]).get(puzzle.pk)
        context["day"] = _day(puzzle, _listed([puzzle]), results, "reveal" in request.GET)
    return _page(request, "day.html", edition, f"{edition} on {day}", context)


def _typed_words(request: HttpRequest) -> list[str]:
    return [word.strip() for word in request.POST.get("words", "").split(",") if word.strip()]


def _pinned_keys(edition: Edition, day: date) -> list[str]:
    puzzle = edition.puzzles.filter(date=day, is_pinned=True).first()
    return [answer.key for answer in puzzle.deal.answers] if puzzle else []


def _fingerprint(edition: Edition, day: date, keys: list[str]) -> str:
    """Identify a day's pin in a form. The hash is keyed, so that it does not give the word away."""
    return salted_hmac(__name__, f"{edition.pk} {day} {keys}", algorithm="sha256").hexdigest()[:16]


def _refuse_to_replace_newer_pin(request: HttpRequest, edition: Edition, day: date) -> None:
    """Raise ScheduleError if the day has been pinned to other words since the page was drawn."""
    Edition.objects.select_for_update(no_key=True).get(pk=edition.pk)  # as every deal does
    keys = _pinned_keys(edition, day)
    if not keys or request.POST.get("shown") in (None, _fingerprint(edition, day, keys)):
        return
    [checked] = check_plan(edition, [PlannedDay(day, _typed_words(request))])
    if "deal" in request.POST or checked.is_changed:
        raise schedule.ScheduleError(
            "Nothing was changed: another word was set for this day while your page was open. "
            "Try again to replace it."
        )


def _warnings_to_confirm(request: HttpRequest, edition: Edition, day: date) -> list[str]:
    """Return the warnings that the editor must confirm before these words are pinned."""
    if "deal" in request.POST or "confirm" in request.POST:
        return []
    [checked] = check_plan(edition, [PlannedDay(day, _typed_words(request))])
    return [warning.message for warning in checked.warnings]


def _change(request: HttpRequest, edition: Edition, day: date) -> HttpResponse:
    if "deal" in request.POST:
        schedule.deal_again(edition, day)
        change = said = f"Picked a random word for {day}."
    else:
        [checked] = store_plan(edition, [PlannedDay(day, _typed_words(request))])
        assert checked.after
        answers = checked.after.deal.answers
        change = f"Set the word for {day}."  # never the word: every admin can read the history
        words = ", ".join(f"“{answer.text}”" for answer in answers)
        said = f"Set the word for {day} to {words}."
    assert request.user.pk
    LogEntry.objects.log_actions(
        request.user.pk, Edition.objects.filter(pk=edition.pk), CHANGE, change
    )
    messages.success(request, said)
    return redirect(f"{reverse('admin:games_edition_month', args=[edition.pk])}?month={day:%Y-%m}")


def _edition(request: HttpRequest, pk: int) -> Edition:
    if not any(request.user.has_perm(f"games.{verb}_edition") for verb in ("view", "change")):
        raise PermissionDenied
    return get_object_or_404(Edition, pk=pk)


def _is_open(puzzle: Puzzle) -> bool:
    return puzzle.date is not None and calendar.is_open(puzzle.date, timezone.now())


def _listed(puzzles: list[Puzzle]) -> ListedWords:
    pinned = [puzzle for puzzle in puzzles if puzzle.is_pinned]
    keys = {key for puzzle in pinned for key in answer_keys(puzzle)}
    return ListedWords({puzzle.word_list_id for puzzle in pinned}, keys)


def _day(puzzle: Puzzle, listed: ListedWords, results: Figures | None, reveal: bool) -> Day:
    return Day(
        is_pinned=puzzle.is_pinned,
        is_unlisted=puzzle.is_pinned and listed.lacks(puzzle, puzzle.deal.answers),
        is_started=puzzle.is_started,
        is_open=_is_open(puzzle),
        answers=[answer.text for answer in puzzle.deal.answers] if reveal else None,
        results=scoreboard(results, puzzle.tries) if results else None,
    )


def _page(
    request: HttpRequest, template: str, edition: Edition, title: str, context: dict[str, Any]
) -> HttpResponse:
    shared = admin.site.each_context(request) | {"edition": edition, "title": title}
    return render(request, f"admin/games/edition/{template}", shared | context)
