"""Setting up, testing and passing on a league's webhook. Only `delivery` sends to it."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from games.leagues import standings
from games.leagues.digest import timing
from games.leagues.models import League, Member, Webhook
from games.locking import lock

CLEAN_SLATE = {"failed_days": 0, "paused_until": None, "retries": 0, "test": ""}
NO_HISTORY = {"sent_at": None, "failure": "", "failed_at": None}


def of(league: League) -> Webhook | None:
    return Webhook.objects.filter(league=league).first()


@transaction.atomic
def save(
    owner: Member, *, url: str, service: str, hour: int, time_zone: str, language: str, origin: str
) -> bool:
    """Create or change the webhook, and switch it on.

    Returns False if `owner` no longer owns the league.
    """
    league = owner.league
    lock(League.objects.filter(pk=league.pk))
    if league.owner() != owner:
        return False
    webhook = Webhook.objects.select_for_update().filter(league=league).first() or Webhook(
        league=league, announced_until=standings.first_unsettled()
    )
    changes: dict[str, Any] = {"url": url, "hour": hour, "time_zone": time_zone}
    is_new_time = not webhook.is_on or (hour, time_zone) != (webhook.hour, webhook.time_zone)
    if url != webhook.url:
        changes |= CLEAN_SLATE | NO_HISTORY
    elif not webhook.is_on:
        changes |= CLEAN_SLATE
    changes |= {"owner": owner, "service": service, "language": language, "origin": origin}
    for name, value in changes.items():
        setattr(webhook, name, value)
    if is_new_time:
        webhook.due_at = timing.first_after_saving(webhook, timezone.now())
    webhook.save()
    return True


@transaction.atomic
def follow_weekends(league: League) -> None:
    """Reschedule the next digest after the league's `skips_weekends` has changed."""
    now = timezone.now()
    for webhook in Webhook.objects.select_for_update().filter(
        league=league, due_at__gt=now, retries=0
    ):
        webhook.due_at = timing.first_after_saving(webhook, now)
        webhook.save(update_fields=["due_at"])


def remove(league: League) -> None:
    Webhook.objects.filter(league=league).delete()


def ask_for_test(league: League) -> None:
    """Queue a test digest for the job to send, unless one is already waiting."""
    webhook = Webhook.objects.filter(league=league, due_at__isnull=False)
    webhook.exclude(test=Webhook.Test.WAITING).update(
        test=Webhook.Test.WAITING, test_asked_at=timezone.now()
    )


def pass_to(owner: Member) -> None:
    """Give the webhook to the league's new owner, so that it is not deleted with the old one."""
    Webhook.objects.filter(league=owner.league_id).update(owner=owner)


def move(source: Member, target: Member) -> None:
    """Give `source`'s webhook to `target`, when the two members are merged."""
    Webhook.objects.filter(owner=source).update(owner=target)


def record_of(member: Member) -> dict[str, Any] | None:
    """Return the digest's settings for the owner's data download, without the secret address."""
    stored = Webhook.objects.filter(owner=member)
    return next(map(dict, stored.values("service", "hour", "time_zone", "language")), None)
