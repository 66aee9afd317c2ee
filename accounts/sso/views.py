"""The pages of single sign-on. Each answers 404 on a site that has no provider."""

import logging
import re
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.internal.flows.reauthentication import resume_request
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods

from accounts import limits
from accounts.models import User
from accounts.players import signed_in_user
from accounts.sso import attempts, calls, confirmation, links
from accounts.sso.attempts import Attempt

logger = logging.getLogger(__name__)
View = Callable[[HttpRequest], HttpResponse]
require_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def needs_provider(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.SOLDLE_OIDC_URL:
            raise Http404
        return view(request)

    return never_cache(guarded)


@needs_provider
@login_not_required
@require_get_or_post
@sensitive_post_parameters()  # the button may share a form with the password
def login(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not signed_in_user(request):
        # Not allauth's limit: it locks each address, and refuses a pupil who waits a second for it.
        limits.SIGN_ONS.spend(f"sso:{limits.client_address(request)}")
        return attempts.begin(request, "sign_in")
    return redirect(Attempt(next_url=get_next_redirect_url(request) or "").starting_page)


@needs_provider
@login_not_required
@require_GET
def leave(request: HttpRequest) -> HttpResponse:
    """Send the browser to the provider with a Refresh header.

    A redirect would not do: the CSP's `form-action` applies to every redirect after a form, and a
    provider may send the browser through hosts that cannot be known here.
    """
    from accounts.sso import provider

    attempt = attempts.latest(request)
    if attempt is None:
        return redirect("account_login")
    try:
        with calls.breaker.calling():
            ask_again = attempt.purpose != "sign_in"
            address = provider.authorization_url(request, asdict(attempt), ask_again=ask_again)
    except (calls.Unreachable, calls.Refused) as failure:
        return _fail(request, attempt, failure)
    response = render(request, "accounts/sso/wait.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    return response


@needs_provider
@login_not_required
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    from accounts.sso import provider

    attempt = attempts.latest(request)
    if error := request.GET.get("error"):
        return _reject_callback(request, attempt, error)
    state = provider.take_state(request)
    if state is None:
        return _reject_callback(request, attempt)
    attempt = Attempt(**state["data"])
    try:
        with calls.breaker.calling():
            person = provider.identify(request, state)
    except (calls.Unreachable, calls.Refused) as failure:
        return _fail(request, attempt, failure)
    return attempts.finish(request, attempt, person)


@needs_provider
@login_required
@require_get_or_post
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
def connection(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    is_connected = links.is_connected(request.user)
    if request.method != "POST":
        return render(request, "accounts/sso/connection.html", {"is_connected": is_connected})
    if "connect" in request.POST and not is_connected:
        return attempts.begin(request, "connect")
    if "disconnect" in request.POST and not links.disconnect(request.user):
        messages.error(request, _("To disconnect it, first set a password."))
    return redirect("sso")


@needs_provider
@login_required
@require_get_or_post
def confirm(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if confirmation.is_confirmed(request, get_next_redirect_url(request) or ""):
        return resume_request(request) or redirect("account")
    if not links.is_connected(request.user):
        return redirect(_with_next(request, "account_reauthenticate"))
    if request.method == "POST":
        return attempts.begin(request, "confirm")
    others = [
        method | {"url": _with_next(request, method["url"])}
        for method in get_adapter().get_reauthentication_methods(request.user)
        if method["url"] != request.path
    ]
    return render(request, "accounts/sso/confirm.html", {"reauthentication_alternatives": others})


def _with_next(request: HttpRequest, to: str) -> str:
    return str(passthrough_next_redirect_url(request, resolve_url(to), "next"))


def _reject_callback(
    request: HttpRequest, attempt: Attempt | None, error: str = ""
) -> HttpResponse:
    """Answer a callback that carries the provider's `error`, or that was already used."""
    if signed_in_user(request) and (attempt is None or attempt.purpose == "sign_in"):
        return redirect(settings.LOGIN_REDIRECT_URL)  # they probably pressed Back
    if attempt is None or not error:
        return attempts.give_up(
            request, attempt or Attempt(), _("That sign-in has expired. Try again.")
        )
    if error == "access_denied":
        return attempts.give_up(
            request, attempt, _("Sign-in was cancelled, or %(provider)s refused it.")
        )
    name = error if re.fullmatch("[a-z_]{1,40}", error) else "an error"
    return _fail(request, attempt, calls.Refused(f"it sent the player back with {name}"))


def _fail(request: HttpRequest, attempt: Attempt, failure: Exception) -> HttpResponse:
    logger.warning("Single sign-on failed at the provider: %s.", failure)
    if isinstance(failure, calls.Unreachable):
        message = _("%(provider)s is not responding. Try again in a moment.")
    else:
        message = _("Signing in with %(provider)s failed. If it fails again, tell the admin.")
    return attempts.give_up(request, attempt, message)
