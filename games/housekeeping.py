"""The chores that Celery, or else `soldle serve`, does in the background. All can be repeated."""

import logging
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts.models import Player
from accounts.players import RENEW_AFTER_SECONDS
from games import schedule
from games.dealer import unplayable_reason
from games.models import Chore, Edition, League
from games.rules import calendar
from games.rules.modes import MODES

logger = logging.getLogger(__name__)

DEALING = "dealing"
QUIET_AFTER = timedelta(hours=3)
BATCH = 500


def deal_days() -> None:
    for edition in Edition.objects.filter(is_active=True):
        try:
            schedule.deal_ahead(edition)
        except schedule.ScheduleError as error:
            logger.warning("%s cannot be dealt: %s", edition.slug, error)
    Chore.objects.update_or_create(name=DEALING, defaults={"done_at": timezone.now()})


def clear_out() -> None:
    """Delete expired sessions, the guests that they leave unreachable, and empty leagues."""
    SessionStore.clear_expired()
    # A session can be saved, and so extended, for up to a day after its player's `last_seen`.
    longest = timedelta(seconds=settings.SESSION_COOKIE_AGE + RENEW_AFTER_SECONDS)
    gone = Player.objects.filter(user=None, last_seen__lt=timezone.now() - longest)
    while batch := list(gone.values_list("pk", flat=True)[:BATCH]):
        Player.objects.filter(pk__in=batch).delete()
    League.objects.filter(members=None).delete()


def scheduler_warning() -> str | None:
    last = Chore.objects.filter(name=DEALING).values_list("done_at", flat=True).first()
    if last and timezone.now() - last < QUIET_AFTER:
        return None
    since = f"since {timezone.localtime(last):%Y-%m-%d %H:%M %Z}" if last else "yet"
    who = "Celery’s beat and a worker are" if settings.REDIS_URL else "“soldle serve” is"
    return (
        f"The scheduler has not run {since}. Check that {who} running. "
        "Meanwhile, each day is dealt when its first player arrives."
    )


def pool_warning(edition: Edition) -> str | None:
    if reason := unplayable_reason(edition):
        return f"It cannot be dealt. {reason}"
    if MODES[edition.mode].hand_sizes(edition.boards)[-1] > edition.boards:
        return None  # it is dealt candidates, which do no harm by repeating
    opened = edition.puzzles.filter(date__lte=calendar.latest_open(timezone.now()))
    used = {answer[0] for answers in opened.values_list("answers", flat=True) for answer in answers}
    unused = edition.pool().count() - edition.pool().filter(key__in=used).count()
    days = unused // edition.boards
    if days >= schedule.DAYS_AHEAD:
        return None
    when = f"will repeat in {days + 1} days" if days else "will repeat from the next day on"
    return f"Its answers {when}. Add words to “{edition.word_list}”."
