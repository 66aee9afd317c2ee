"""Who can create an account."""

import secrets
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models.site import Site
from games.web.requests import Request

INVITATION_KEY = "invitation"


def may_sign_up(request: Request) -> bool:
    """Whether this browser may make an account, with a password or through single sign-on."""
    signups = request.site.signups
    if signups == Site.Signups.INVITED:
        return _is_invitation(request.site, request.session.get(INVITATION_KEY, ""))
    return signups == Site.Signups.OPEN


def new_invitation() -> str:
    return secrets.token_hex(16)


@login_not_required
@never_cache
@require_safe
def accept_invitation(request: Request, code: str) -> HttpResponse:
    """Keep the invitation's code in the session, and lead to sign-up.

    The code is checked again there, so it stops working if the admin replaces the link.
    """
    if request.site.signups == Site.Signups.INVITED:
        if not _is_invitation(request.site, code):
            context = {"has_wrong_link": True}
            status = HTTPStatus.NOT_FOUND
            return render(request, "account/signup_closed.html", context, status=status)
        request.session[INVITATION_KEY] = code
    return redirect("account_signup")


def _is_invitation(site: Site, code: str) -> bool:
    return bool(code) and constant_time_compare(code, site.invitation)
