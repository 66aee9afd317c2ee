"""The devices on which an account is signed in."""

import re
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth import update_session_auth_hash
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Device, User

DEVICE_KEY = "device"

# The first match counts, because a User-Agent also names the browsers that it is based on.
BROWSERS = {
    "Edge": r"Edg(e|A|iOS)?/",
    "Opera": r"OPR/|OPT/",
    "Samsung Internet": r"SamsungBrowser/",
    "Firefox": r"Firefox/|FxiOS/",
    "Chrome": r"Chrome/|CriOS/",
    "Safari": r"Safari/",
}
SYSTEMS = {
    "iPhone": r"iPhone",
    "iPad": r"iPad",
    "Android": r"Android",
    "Chromebook": r"CrOS",
    "Windows": r"Windows",
    "Mac": r"Macintosh",
    "Linux": r"Linux",
}


def browser_id(request: HttpRequest) -> UUID | None:
    found = request.session.get(DEVICE_KEY)
    return UUID(found) if found else None


def name_browser(request: HttpRequest) -> UUID:
    """The browser's id, created if it has none. It becomes a Device's id when a guest signs in."""
    return UUID(request.session.setdefault(DEVICE_KEY, str(uuid4())))


def record(*, request: HttpRequest, user: User, **signal: Any) -> Device:
    """Record that the request's device is signed in now, and forget those that no longer are."""
    agent = request.META.get("HTTP_USER_AGENT", "")
    device, _ = Device.objects.update_or_create(
        pk=name_browser(request),
        defaults={
            "user": user,
            "stamp": user.stamp,
            "browser": _first_match(BROWSERS, agent),
            "system": _first_match(SYSTEMS, agent),
            "last_seen": timezone.now(),
        },
    )
    user.devices.exclude(pk__in=Device.objects.signed_in(user)).delete()
    return device


def forget(*, request: HttpRequest, **signal: Any) -> None:
    if found := request.session.get(DEVICE_KEY):
        Device.objects.filter(pk=found).delete()


def sign_others_out(*, request: HttpRequest, user: User) -> None:
    User.objects.filter(pk=user.pk).update(sign_outs=F("sign_outs") + 1)
    user.refresh_from_db(fields=["sign_outs"])
    update_session_auth_hash(request, user)
    record(request=request, user=user)


def _first_match(patterns: dict[str, str], agent: str) -> str:
    return next((name for name, pattern in patterns.items() if re.search(pattern, agent)), "")
