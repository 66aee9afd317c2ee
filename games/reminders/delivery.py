"""The job that sends the reminders that are due."""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.zones import first_zone
from games import outbound
from games.models import Edition, Game
from games.models.site import current_site
from games.outbound import GONE, NOT_TAKEN, Failure
from games.reminders import push, subscriptions, timing
from games.reminders.models import Reminder

logger = logging.getLogger(__name__)

BATCH = 100
LONGEST_RUN_SECONDS = 60
"""A run stops after this long, so that other jobs get a turn. The next run sends the rest."""


@dataclass(frozen=True)
class Due:
    reminder: Reminder
    window: timing.Window

    @property
    def service(self) -> str:
        return outbound.host_of(self.reminder.endpoint)


def send_due() -> None:
    deadline = time.monotonic() + LONGEST_RUN_SECONDS
    if not (waiting := list(_find_due(timezone.now()))):
        return
    writer = push.Writer()
    while waiting and time.monotonic() < deadline:
        failing = _send([due for due in waiting[:BATCH] if _claim(due)], writer)
        waiting = [due for due in waiting[BATCH:] if due.service not in failing]


def _find_due(now: datetime) -> Iterator[Due]:
    for name, hour in Reminder.objects.values_list("player__time_zone", "hour").distinct():
        window = timing.window(hour, first_zone(name), now)
        if now in window:
            reminders = _unsent(window).filter(player__time_zone=name, hour=hour)
            for reminder in reminders.select_related("edition", "player__user").order_by("pk"):
                yield Due(reminder, window)


def _unsent(window: timing.Window) -> QuerySet[Reminder]:
    played = Game.objects.finished().filter(
        player=OuterRef("player"), puzzle__edition=OuterRef("edition"), puzzle__date=window.day
    )
    reminders = Reminder.objects.exclude(last_date__gte=window.day)
    if current_site().members_only:  # a guest gets none until they sign in
        reminders = reminders.filter(player__user__isnull=False)
    return reminders.filter(
        ~Exists(played),
        edition__in=Edition.objects.offered(),
        edition__first_date__lte=window.day,
        set_at__lt=window.opens + timedelta(hours=1),  # one set after its hour begins tomorrow
    )


def _claim(due: Due) -> bool:
    """Record the reminder as sent, before sending it. If several jobs race, only one gets True."""
    same = Reminder.objects.filter(pk=due.reminder.pk)
    if subscriptions.is_signed_out(due.reminder):
        same.delete()
        return False
    # No join here: PostgreSQL checks again, after waiting for a lock, only the row's own columns.
    return bool(same.exclude(last_date__gte=due.window.day).update(last_date=due.window.day))


def _send(batch: list[Due], writer: push.Writer) -> set[str]:
    """Send a batch, and return the push services that failed for all of their reminders."""
    calls = [writer.call(due.reminder, due.window.closes - timezone.now()) for due in batch]
    outcomes = outbound.post_all(calls, subscriptions.PUSH_HOSTS)
    failures: Counter[tuple[str, object]] = Counter()
    working = set()
    for due, outcome in zip(batch, outcomes, strict=True):
        same = Reminder.objects.filter(pk=due.reminder.pk, endpoint=due.reminder.endpoint)
        if outcome in GONE:
            same.delete()
        elif isinstance(outcome, Failure) or outcome >= HTTPStatus.MULTIPLE_CHOICES:
            failures[due.service, outcome.value if isinstance(outcome, Failure) else outcome] += 1
        if outcome in NOT_TAKEN:
            same.update(last_date=due.reminder.last_date)
        elif outcome is not Failure.NO_REPLY:
            working.add(due.service)
    for (service, reason), count in failures.items():
        logger.warning("Reminders not taken by %s: %d (%s)", service, count, reason)
    return {due.service for due in batch} - working
