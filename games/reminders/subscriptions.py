"""Turning reminders on and off. A reminder ends when its browser changes to another player."""

from dataclasses import asdict, dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Device, Player
from accounts.players import hold_player
from games.models import Edition
from games.reminders.models import Reminder
from games.reminders.reach import APPLE_HOSTS

MAX_BROWSERS = 10
PUSH_HOSTS = [
    "fcm.googleapis.com",  # Chrome, and most browsers on Android
    "jmt17.google.com",  # Chromium
    *APPLE_HOSTS,
    "*.push.services.mozilla.com",
    "*.notify.windows.com",
]


class TooManyBrowsers(Exception):
    pass


@dataclass(frozen=True, repr=False)
class Subscription:
    """What a browser's `PushManager.subscribe` gives."""

    endpoint: str
    p256dh: str
    auth: str


@transaction.atomic
def turn_on(
    player: Player,
    browser: UUID,
    subscription: Subscription,
    *,
    edition: Edition,
    hour: int,
    language: str,
) -> None:
    """Store a reminder, replacing any that this browser had for any player."""
    hold_player(player)
    others = player.reminders.exclude(browser=browser).exclude(endpoint=subscription.endpoint)
    if others.count() >= MAX_BROWSERS:
        raise TooManyBrowsers
    # A browser that has lost its cookies still has its endpoint.
    Reminder.objects.filter(endpoint=subscription.endpoint).exclude(browser=browser).delete()
    choices = {"edition": edition, "hour": hour, "language": language, "set_at": timezone.now()}
    Reminder.objects.update_or_create(
        browser=browser, defaults={"player": player} | asdict(subscription) | choices
    )


def change(reminder: Reminder, *, edition: Edition, hour: int, language: str) -> None:
    Reminder.objects.filter(pk=reminder.pk).update(
        edition=edition, hour=hour, language=language, set_at=timezone.now()
    )


@transaction.atomic
def renew(reminder: Reminder, subscription: Subscription) -> None:
    """Store the subscription that has replaced the reminder's own in its browser."""
    Reminder.objects.filter(endpoint=subscription.endpoint).exclude(pk=reminder.pk).delete()
    Reminder.objects.filter(pk=reminder.pk).update(**asdict(subscription))


def turn_off(browser: UUID | None) -> None:
    if browser:
        Reminder.objects.filter(browser=browser).delete()


def move(guest: Player, player: Player) -> None:
    """Move a guest's reminders to the player. Past the limit, the oldest are deleted."""
    guest.reminders.update(player=player)
    surplus = player.reminders.order_by("-set_at").values_list("pk", flat=True)[MAX_BROWSERS:]
    Reminder.objects.filter(pk__in=list(surplus)).delete()


def records(player: Player) -> list[dict[str, Any]]:
    """Return the player's reminders, without the endpoint and keys that let anyone send to them."""
    return [
        {
            "edition": reminder.edition.slug,
            "hour": reminder.hour,
            "language": reminder.language,
            "set_at": reminder.set_at,
            "last_date": reminder.last_date,
        }
        for reminder in player.reminders.select_related("edition").order_by("pk")
    ]


def is_signed_out(reminder: Reminder) -> bool:
    """Whether the reminder belongs to an account that its browser is no longer signed in to.

    A new password, for example, ends sessions without deleting their devices.
    """
    user = reminder.player.user
    return bool(user and not Device.objects.signed_in(user).filter(pk=reminder.browser).exists())


def on_device_saved(*, instance: Device, **signal: Any) -> None:
    """Delete a guest's reminder at a sign-in, unless it was merged into the account."""
    Reminder.objects.filter(browser=instance.pk).exclude(player__user=instance.user_id).delete()


def on_device_deleted(*, instance: Device, **signal: Any) -> None:
    turn_off(instance.pk)
