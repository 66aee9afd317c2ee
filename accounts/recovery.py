"""Letting a locked-out player back in."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User


def reset_path(user: User) -> str:
    """The path at which the user can choose a new password. It works once, until they sign in."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


def remove_second_factors(user: User) -> None:
    Authenticator.objects.filter(user=user).delete()


def on_password_reset(*, request: HttpRequest, user: User, **signal: Any) -> None:
    """Lift the lockout of the username too. allauth lifts only those of the email addresses."""
    get_adapter().lift_lockout(request, user)
