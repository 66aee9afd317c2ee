"""Dealing days ahead, and deleting what is no longer needed. `games.jobs` says how often."""

import logging
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache
from django.utils import timezone

from accounts.models import FormerGuest, Player, Receipt
from accounts.players import RENEW_AFTER_SECONDS
from games import features, schedule
from games.models import Chore, Edition, Puzzle, Transfer
from games.schedule.days import DEALING

logger = logging.getLogger(__name__)

BATCH = 500


def deal_days() -> None:
    for edition in Edition.objects.filter(is_active=True):
        try:
            schedule.deal_ahead(edition)
        except schedule.ScheduleError as error:
            logger.warning("No daily word can be picked for %s: %s", edition.slug, error)
    Chore.objects.update_or_create(name=DEALING, defaults={"done_at": timezone.now()})


def clear_out() -> None:
    """Delete expired sessions, the guests that they leave unreachable, and what only they used."""
    SessionStore.clear_expired()
    cache.clear_expired()  # type: ignore[attr-defined]
    # A session can be saved, and so extended, for up to a day after its player's `last_seen`.
    longest = timedelta(seconds=settings.SESSION_COOKIE_AGE + RENEW_AFTER_SECONDS)
    gone = Player.objects.filter(user=None, last_seen__lt=timezone.now() - longest)
    for feature in features.installed():
        gone = gone.exclude(feature.own_players)
    while batch := list(gone.values_list("pk", flat=True)[:BATCH]):
        Player.objects.filter(pk__in=batch).delete()
    FormerGuest.objects.filter(ended_at__lt=timezone.now() - longest).delete()
    for feature in features.installed():
        feature.clear_out()
    Receipt.objects.filter(sent_at__lt=timezone.now() - Receipt.LIFETIME).delete()
    Transfer.objects.filter(expires_at__lt=timezone.now()).delete()
    Puzzle.objects.filter(source=Puzzle.Source.PRACTICE, games=None).delete()
