"""Acts on a day's form in the schedule: its words, clue, note and link, or "Pick at random"."""

from dataclasses import dataclass, field
from datetime import date

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.http import HttpRequest

from games import schedule
from games.models import Edition
from games.models.puzzles import PLANNED_TEXTS
from games.schedule.admin.rows import fingerprint
from games.schedule.planned_words import UNLISTED
from games.schedule.plans import PlannedDay, check_plan, store_plan

CHANGED_MEANWHILE = (
    "Nothing was changed: this day was edited while your page was open. "
    "Try again to replace that edit."
)


@dataclass
class Outcome:
    """What became of a day's form. With `errors` or `doubts`, nothing was stored."""

    done: str = ""
    errors: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """The warnings that the editor must confirm."""
    warnings: list[str] = field(default_factory=list)
    is_conflict: bool = False


@transaction.atomic
def change_day(request: HttpRequest, edition: Edition, day: date) -> Outcome:
    """Do what a day's form asks, unless that would undo an edit made since it was drawn."""
    Edition.objects.select_for_update(no_key=True).get(pk=edition.pk)  # as every deal does
    puzzle = edition.puzzles.filter(date=day).first()
    is_stale = request.POST.get("shown") not in (None, fingerprint(edition, day, puzzle))
    try:
        if "deal" not in request.POST:
            return _plan(request, edition, day, is_stale=is_stale)
        if is_stale and puzzle and puzzle.is_pinned:
            return Outcome(errors=[CHANGED_MEANWHILE], is_conflict=True)
        schedule.deal_again(edition, day)
    except schedule.ScheduleError as refusal:
        return Outcome(errors=[str(refusal)])
    log_change(request, edition, done := f"Picked a random word for {day}.")
    return Outcome(done)


def _plan(request: HttpRequest, edition: Edition, day: date, *, is_stale: bool) -> Outcome:
    words = [word.strip() for word in request.POST.get("words", "").split(",") if word.strip()]
    plan = [PlannedDay(day, words, *map(request.POST.get, PLANNED_TEXTS))]
    [checked] = check_plan(edition, plan, corrects_notes=True)
    if is_stale and (checked.is_changed or checked.errors):
        return Outcome(errors=[CHANGED_MEANWHILE, *checked.errors], is_conflict=True)
    if checked.errors:
        return Outcome(errors=checked.errors)
    assert checked.after
    before = checked.before
    is_new_word = not (before and before.is_pinned and before.answers == checked.after.answers)
    is_unlisted = any(warning.label == UNLISTED for warning in checked.warnings)
    if is_new_word and is_unlisted and "confirm" not in request.POST:  # it may be misspelt
        return Outcome(doubts=[warning.message for warning in checked.warnings])
    if not checked.is_changed:
        return Outcome(f"{day} is already as you typed it.")
    store_plan(edition, plan, corrects_notes=True)
    if not is_new_word:
        log_change(request, edition, done := f"Changed the clue, note or link for {day}.")
        return Outcome(done)
    log_change(request, edition, f"Set the word for {day}.")
    texts = ", ".join(f"“{answer.text}”" for answer in checked.after.deal.answers)
    warnings = [warning.message for warning in checked.warnings if warning.label != UNLISTED]
    return Outcome(f"Set the word for {day} to {texts}.", warnings=warnings)


def log_change(request: HttpRequest, edition: Edition, change: str) -> None:
    """Add to the edition's history. Every admin can read that, so `change` must name no word."""
    assert request.user.pk
    LogEntry.objects.log_actions(
        request.user.pk, Edition.objects.filter(pk=edition.pk), CHANGE, change
    )
