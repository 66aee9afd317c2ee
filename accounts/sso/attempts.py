"""One attempt at single sign-on: what it is for, and what is done when the player comes back."""

import logging
from dataclasses import asdict, dataclass
from typing import Literal
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url, perform_login
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import signin
from accounts.models import User
from accounts.players import signed_in_user
from accounts.sso import confirmation, links

logger = logging.getLogger(__name__)

SESSION_KEY = "sso_trip"
Purpose = Literal["sign_in", "connect", "confirm"]
STARTING_PAGES = {"sign_in": "account_login", "connect": "sso", "confirm": "sso_confirm"}


@dataclass(frozen=True)
class Attempt:
    purpose: Purpose = "sign_in"
    next_url: str = ""
    not_mine: bool = False
    user_id: int | None = None

    @property
    def starting_page(self) -> str:
        """The URL of the page where the attempt began, with the choices that were made there."""
        choices = {"next": self.next_url, "not_mine": "on" if self.not_mine else ""}
        query = urlencode({name: value for name, value in choices.items() if value})
        return f"{reverse(STARTING_PAGES[self.purpose])}?{query}".removesuffix("?")


def begin(request: HttpRequest, purpose: Purpose) -> HttpResponse:
    user = signed_in_user(request)
    attempt = Attempt(
        purpose,
        next_url=get_next_redirect_url(request) or "",
        not_mine=bool(request.POST.get("not_mine")),
        user_id=user.pk if user else None,
    )
    request.session[SESSION_KEY] = asdict(attempt)
    return redirect("sso_leave")


def latest(request: HttpRequest) -> Attempt | None:
    return Attempt(**request.session[SESSION_KEY]) if SESSION_KEY in request.session else None


def give_up(request: HttpRequest, attempt: Attempt, message: str) -> HttpResponse:
    """Redirect to where the attempt began, with a message in which `%(provider)s` is filled in."""
    request.session.pop(SESSION_KEY, None)
    messages.error(request, message % {"provider": settings.SOLDLE_OIDC_NAME})
    return redirect(attempt.starting_page)


def finish(request: HttpRequest, attempt: Attempt, person: links.Person) -> HttpResponse:
    request.session.pop(SESSION_KEY, None)
    # Someone who got in before the domains were limited may still confirm, to delete their data.
    if attempt.purpose != "confirm" and not person.is_admitted:
        logger.warning(
            "Single sign-on refused someone: their proved domain (%r) is not in "
            "SOLDLE_OIDC_DOMAINS.",
            person.domain,
        )
        message = _("That %(provider)s account is not allowed here. Use your school or work one.")
        return give_up(request, attempt, message)
    if attempt.purpose == "sign_in":
        return _sign_in(request, attempt, person)
    user = signed_in_user(request)
    if user is None or user.pk != attempt.user_id:
        return give_up(request, attempt, _("That sign-in has expired. Try again."))
    if attempt.purpose == "connect":
        if links.connect(user, person):
            return redirect("sso")
        message = _("That %(provider)s account is already connected to another account here.")
        return give_up(request, attempt, message)
    return _confirm(request, attempt, person, user)


def _confirm(
    request: HttpRequest, attempt: Attempt, person: links.Person, user: User
) -> HttpResponse:
    if links.find_user(person) != user:
        message = _("That is not the %(provider)s account that you connected.")
        return give_up(request, attempt, message)
    if person.authenticated_at and person.is_admitted:
        if not confirmation.is_recent(person.authenticated_at):
            message = _(
                "%(provider)s did not ask you to sign in again. Sign out of %(provider)s, then "
                "try again."
            )
            return give_up(request, attempt, message)
        confirmation.record(request, user, person.authenticated_at)
    elif not confirmation.allow_deletion(request, user, attempt.next_url):
        message = _(
            "%(provider)s cannot confirm that it’s you, so nothing was changed. Use a password. "
            "If you have none, ask the admin for a link to set one."
        )
        return give_up(request, attempt, message)
    return redirect(attempt.starting_page)  # which resumes the interrupted request


def _sign_in(request: HttpRequest, attempt: Attempt, person: links.Person) -> HttpResponse:
    user = links.find_or_create_user(person)
    if signed_in_user(request) not in (None, user):  # someone else signed in, in another tab
        get_adapter().logout(request)
    if person.authenticated_at:
        confirmation.record(request, user, person.authenticated_at)
    signin.remember_not_mine(request, not_mine=attempt.not_mine)
    response: HttpResponse = perform_login(
        request, user, email_verification="none", redirect_url=attempt.next_url
    )
    return response
