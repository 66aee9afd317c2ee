"""Reauthentication through the provider. allauth offers only passwords and second factors.

Only a recent `auth_time` shows that the provider asked who is there. Google sends none, and lets
through whoever finds a browser signed in to it. That must give no new way into the account, so it
counts only for deleting an account that has no better way to confirm.
"""

import time
from urllib.parse import urlsplit

from allauth.account import app_settings as allauth
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sso import links

CONFIRMED_KEY = "sso_confirmed"
MAY_DELETE_KEY = "sso_may_delete"


def methods(user: User) -> list[dict[str, str]]:
    """Single sign-on as an entry for allauth's list of ways to reauthenticate, if it applies."""
    if not (settings.SOLDLE_OIDC_URL and user.is_authenticated and links.is_connected(user)):
        return []
    description = _("Continue with %(provider)s") % {"provider": settings.SOLDLE_OIDC_NAME}
    return [{"id": "sso", "description": description, "url": reverse("sso_confirm")}]


def is_recent(moment: float) -> bool:
    return bool(time.time() - moment < allauth.REAUTHENTICATION_TIMEOUT)


def record(request: HttpRequest, user: User, moment: float) -> None:
    request.session[CONFIRMED_KEY] = [user.pk, min(moment, time.time())]


def allow_deletion(request: HttpRequest, user: User, url: str) -> bool:
    """Accept an unproved confirmation, if `url` deletes the account and there is no other way."""
    if not _is_deletion(url) or get_adapter().get_reauthentication_methods(user) != methods(user):
        return False
    request.session[MAY_DELETE_KEY] = [user.pk, time.time()]
    return True


def is_confirmed(request: HttpRequest, url: str) -> bool:
    """Whether the provider has lately confirmed the user, well enough for the page at `url`."""
    keys = [CONFIRMED_KEY, MAY_DELETE_KEY] if _is_deletion(url) else [CONFIRMED_KEY]
    records = [request.session[key] for key in keys if key in request.session]
    return any(user_id == request.user.pk and is_recent(moment) for user_id, moment in records)


def _is_deletion(url: str) -> bool:
    return urlsplit(url).path == reverse("erase")
