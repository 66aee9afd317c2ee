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
    """Set it up or change it, and switch it on. False if they no longer own the league."""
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
    """Move the next digest, now that the league counts weekends or has stopped doing so."""
    now = timezone.now()
    for webhook in Webhook.objects.select_for_update().filter(
        league=league, due_at__gt=now, retries=0
    ):
        webhook.due_at = timing.first_after_saving(webhook, now)
        webhook.save(update_fields=["due_at"])


def remove(league: League) -> None:
    Webhook.objects.filter(league=league).delete()


def ask_for_test(league: League) -> None:
    """Asking again before it has gone makes no second one."""
    webhook = Webhook.objects.filter(league=league, due_at__isnull=False)
    webhook.exclude(test=Webhook.Test.WAITING).update(
        test=Webhook.Test.WAITING, test_asked_at=timezone.now()
    )


def pass_to(owner: Member) -> None:
    """The league's new owner takes on its webhook, so that it outlasts the old one."""
    Webhook.objects.filter(league=owner.league_id).update(owner=owner)


def move(source: Member, target: Member) -> None:
    """For when two members become one."""
    Webhook.objects.filter(owner=source).update(owner=target)


def record_of(member: Member) -> dict[str, Any] | None:
    """For the owner's download of their data, which leaves the address out."""
    stored = Webhook.objects.filter(owner=member)
    return next(map(dict, stored.values("service", "hour", "time_zone", "language")), None)
