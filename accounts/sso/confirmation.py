"""Reauthentication through the provider. allauth offers only passwords and second factors."""

import time

from allauth.account import app_settings as allauth
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sso import links

CONFIRMED_KEY = "sso_confirmed"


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


def is_confirmed(request: HttpRequest) -> bool:
    user_id, moment = request.session.get(CONFIRMED_KEY, [0, 0])
    return user_id == request.user.pk and is_recent(moment)
