"""The job that posts the digests that are due, and the tests that owners have asked for."""

import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from itertools import islice
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from games import outbound
from games.leagues import standings
from games.leagues.digest import services, summary, timing, wording
from games.leagues.models import Webhook
from games.models import Site
from games.models.site import current_site
from games.outbound import GONE, NOT_TAKEN, Failure, Reply
from games.rules.calendar import DAY

logger = logging.getLogger(__name__)

BATCH = 20
"""How many digests are claimed and then sent together. A crash in between loses at most these."""
LONGEST_RUN_SECONDS = 45
"""A run stops after this long, so that other jobs get a turn. The next run sends the rest."""
MOST_RETRIES = 8
"""Retries wait one minute, then two, then four, and so on: about four hours in all."""
LONGEST_PAUSE = timedelta(days=1)
MOST_FAILED_DAYS = 5


@dataclass(frozen=True)
class Post:
    """A digest that is ready to send."""

    webhook: Webhook
    """The row as it was read, before `updates` were stored."""
    call: outbound.Call | None
    """None on a day when there is nothing to post."""
    updates: dict[str, Any]
    """The webhook's new field values, which record this digest as sent."""
    is_test: bool = False


def send_due() -> None:
    if not current_site().offers(Site.Feature.LEAGUES):
        return
    deadline = time.monotonic() + LONGEST_RUN_SECONDS
    posts = _prepare_all()
    while time.monotonic() < deadline and (batch := list(islice(posts, BATCH))):
        claimed = [(post, post.call) for post in batch if _claim(post) and post.call]
        replies = outbound.call_all([call for _, call in claimed], services.HOSTS)
        for (post, _), reply in zip(claimed, replies, strict=True):
            _record(post, reply)


def _waiting(now: datetime) -> QuerySet[Webhook]:
    webhooks = Webhook.objects.filter(
        Q(due_at__lte=now) | Q(test=Webhook.Test.WAITING), due_at__isnull=False
    )
    if current_site().members_only:  # a guest could not get in to stop it
        webhooks = webhooks.filter(owner__player__user__isnull=False)
    return webhooks.exclude(paused_until__gt=now)


def _prepare_all() -> Iterator[Post]:
    for pk in list(_waiting(timezone.now()).order_by("due_at").values_list("pk", flat=True)):
        now = timezone.now()
        for webhook in _waiting(now).filter(pk=pk).select_related("league__edition"):
            try:
                if webhook.test == Webhook.Test.WAITING:
                    yield _test(webhook, now)
                if webhook.due_at and webhook.due_at <= now:
                    yield _daily(webhook, now)
            except Exception:  # one league must not hold up all the others
                logger.exception("Could not write the digest of league %d", webhook.league_id)


def _test(webhook: Webhook, now: datetime) -> Post:
    with translation.override(webhook.language):
        latest = summary.latest(webhook.league, timing.today(webhook, now))
        call = _call(webhook, latest, is_test=True)
    return Post(webhook, call, {"test": Webhook.Test.SENDING}, is_test=True)


def _daily(webhook: Webhook, now: datetime) -> Post:
    """Prepare today's digest. After an outage, those of earlier days are skipped."""
    league, today = webhook.league, timing.today(webhook, now)
    if now < (due_at := timing.first_from(webhook, today)):
        return Post(webhook, None, {"due_at": due_at, "retries": 0})
    day, until = summary.day_before(league, today), standings.first_unsettled()
    updates = {
        "due_at": timing.first_from(webhook, today + DAY),
        "last_date": today,
        "announced_until": until,
        "retries": 0,
    }
    since = max(webhook.announced_until, until - summary.WEEK)
    with translation.override(webhook.language):
        content = summary.summarise(league, day, won_between=(since, until))
        is_idle = not league.edition.is_offered or summary.is_dormant(league, day)
        return Post(
            webhook, None if is_idle and not content.won else _call(webhook, content), updates
        )


def _call(webhook: Webhook, content: summary.Summary, *, is_test: bool = False) -> outbound.Call:
    service, origin = services.SERVICES[webhook.service], settings.SOLDLE_URL or webhook.origin
    digest = wording.write(content, origin, longest=service.longest, is_test=is_test)
    return service.call(webhook.url, digest, origin)


def _unless_replaced(webhook: Webhook) -> QuerySet[Webhook]:
    """Select the webhook's row, unless the owner has since removed or replaced its address."""
    return Webhook.objects.filter(pk=webhook.pk, url=webhook.url)


def _claim(post: Post) -> bool:
    """Record the digest as sent, before sending it. If several jobs race, only one gets True."""
    watched = [*post.updates, "paused_until", "test_asked_at"]
    unchanged = {name: getattr(post.webhook, name) for name in watched}
    return bool(_unless_replaced(post.webhook).filter(**unchanged).update(**post.updates))


def _record(post: Post, reply: Reply) -> None:
    """Store whether the chat service accepted the digest."""
    webhook, now = post.webhook, timezone.now()
    changes: dict[str, Any]
    if reply.is_success:
        changes = {"sent_at": now, "failed_days": 0}
    else:
        changes = _after_failure(post, reply, now)
        logger.warning(
            "The digest of league %d failed at %s (%s)",
            webhook.league_id,
            outbound.host_of(webhook.url),
            changes["failure"],
        )
    _unless_replaced(webhook).update(**changes)
    if post.is_test:
        outcome = Webhook.Test.TAKEN if reply.is_success else Webhook.Test.FAILED
        _unless_replaced(webhook).filter(test=Webhook.Test.SENDING).update(test=outcome)


def _after_failure(post: Post, reply: Reply, now: datetime) -> dict[str, Any]:
    """Return the field values that record a failure, and that retry, pause or switch off."""
    webhook, outcome = post.webhook, reply.outcome
    failure = outcome.name if isinstance(outcome, Failure) else str(outcome)
    changes: dict[str, Any] = {"failure": failure, "failed_at": now}
    if reply.retry_after is not None:
        changes["paused_until"] = now + min(reply.retry_after, LONGEST_PAUSE)
    if not post.is_test:
        changes["failed_days"] = webhook.failed_days + (0 if webhook.retries else 1)
        if _surely_not_posted(outcome):  # so the next digest names its winners
            changes["announced_until"] = webhook.announced_until
        if changes["failed_days"] >= MOST_FAILED_DAYS:
            return changes | {"due_at": None}
        if outcome in NOT_TAKEN and webhook.retries < MOST_RETRIES:
            wait = timedelta(minutes=2**webhook.retries)
            changes |= {
                "due_at": changes.get("paused_until", now + wait),
                "last_date": webhook.last_date,
                "retries": webhook.retries + 1,
            }
    return changes | {"due_at": None} if outcome in GONE else changes


def _surely_not_posted(outcome: int | Failure) -> bool:
    if isinstance(outcome, Failure):
        return outcome is not Failure.NO_REPLY
    return outcome in NOT_TAKEN or outcome < HTTPStatus.INTERNAL_SERVER_ERROR
