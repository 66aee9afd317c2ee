"""On a members-only site, every view needs an account unless it is `login_not_required`."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.players import signed_in_user
from games.site import framing
from games.web.requests import Request, page_behind
from games.web.responses import see_other


def is_shut_out(request: Request) -> bool:
    """Whether the site is for members and the visitor is not signed in.

    This adds no query to a guess, which reads its session and user anyway.
    """
    return request.site.members_only and signed_in_user(request) is None


def ask_to_sign_in(request: Request, view: Callable[..., Any]) -> HttpResponse:
    """Tell the visitor to sign in, in the way that suits the request: JSON, htmx or a redirect."""
    message = _("%(name)s is for members. Sign in to play.") % {"name": request.site.name}
    sign_in = reverse("account_login", query={"next": page_behind(request)})
    status = HTTPStatus.FORBIDDEN
    if hasattr(view, "json_errors"):
        return JsonResponse({"error": "members_only", "message": message}, status=status)
    if "HX-Request" in request.headers:
        response = render(None, "play/replies/message.html", {"message": message}, status=status)
        response["HX-Redirect"] = sign_in
        return response
    if framing.may_be_framed(request):  # where the sign-in page would be refused
        return framing.offer_tab(request)
    return redirect(sign_in) if request.method in ("GET", "HEAD") else see_other(sign_in)
