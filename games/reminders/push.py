"""Writes a reminder as an encrypted, signed push message. Only the job imports this."""

import json
from datetime import timedelta
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from py_vapid import Vapid
from pywebpush import WebPusher

from games.models.site import current_site
from games.outbound import Call
from games.reminders import keys, reach
from games.reminders.models import Reminder

SIGNATURE_LASTS = timedelta(hours=12)  # services refuse more than a day


class Writer:
    """Builds push messages. It reuses one signature for each service, so make one for each run."""

    def __init__(self) -> None:
        self._vapid = Vapid.from_pem(keys.private_pem())
        self._vapid.conf["no-strict"] = True  # its pattern refuses a host with no dot
        self._signatures: dict[str, dict[str, str]] = {}

    def call(self, reminder: Reminder, lifetime: timedelta) -> Call:
        """Build the request. If the browser is offline, the service keeps it for `lifetime`."""
        subscription = {
            "endpoint": reminder.endpoint,
            "keys": {"p256dh": reminder.p256dh, "auth": reminder.auth},
        }
        encrypted = WebPusher(subscription).encode(json.dumps(notification(reminder)).encode())
        headers = {
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(int(lifetime.total_seconds()), 0)),
            "Urgency": "high",  # or a dozing phone may not be woken before the TTL ends
        }
        return Call(reminder.endpoint, encrypted["body"], headers | self._signature(reminder))

    def _signature(self, reminder: Reminder) -> dict[str, str]:
        parts = urlsplit(reminder.endpoint)
        service = f"{parts.scheme}://{parts.netloc}"
        if service not in self._signatures:
            claims = {
                "aud": service,
                "sub": f"https://{reach.site_host()}",
                "exp": int((timezone.now() + SIGNATURE_LASTS).timestamp()),
            }
            self._signatures[service] = self._vapid.sign(claims)
        return self._signatures[service]


def notification(reminder: Reminder) -> dict[str, object]:
    """The title and options that the service worker gives to `showNotification`."""
    language = reminder.player.language or reminder.language
    with translation.override(language):
        return {
            "title": f"{current_site().name} · {reminder.edition.label}",
            "body": _("Today’s puzzle is waiting for you."),
            "lang": language,
            "tag": "reminder",  # today's takes the place of yesterday's
            "renotify": True,
            "data": reverse("today", args=[reminder.edition.slug]),
            "actions": [{"action": "off", "title": _("Turn off reminders")}],
        }
