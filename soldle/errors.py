"""What a visitor sees when a request cannot be served."""

import sys
from http import HTTPStatus
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found

from accounts.middleware import API
from accounts.players import is_left_signed_out
from games.models.site import last_known_site
from games.site.framing import offer_tab
from games.web.missing import Missing
from games.web.requests import is_same_origin, site_of
from soldle.logs import OUTAGES

TOKEN_LENGTHS = (32, 64)  # as in the cookie, and as masked in a page


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if _is_from_earlier_session(request):
        return stale_form(request)
    if site_of(request).frame_origins and settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return offer_tab(request, HTTPStatus.FORBIDDEN)
    return render(request, "403_csrf.html", status=HTTPStatus.FORBIDDEN)


def stale_form(request: HttpRequest) -> HttpResponse:
    """Refuses a form that was drawn for another player. A game's own show its true board."""
    match = request.resolver_match
    if match and (show_true_board := getattr(match.func, "on_stale_form", None)):
        return cast(HttpResponse, show_true_board(request, **match.kwargs))
    if not is_left_signed_out(request):
        return render(request, "403_csrf.html", status=HTTPStatus.FORBIDDEN)
    return render(request, "accounts/signed_out.html", status=HTTPStatus.FORBIDDEN)


def _is_from_earlier_session(request: HttpRequest) -> bool:
    """Whether the form is this site's and has a token, which has since been replaced."""
    return (
        is_same_origin(request)
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and len(request.POST.get("csrfmiddlewaretoken", "")) in TOKEN_LENGTHS
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Rendered without the request, since reading its body would fail again."""
    with browsers_language(request):
        if _wants_json(request):
            message = _("That request could not be read")
            return error_response(request, HTTPStatus.BAD_REQUEST, "bad_request", message)
        return HttpResponse(render_to_string("400.html"), status=HTTPStatus.BAD_REQUEST)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _wants_json(request):
        message = _("There is no such address. Check its last slash, or see /api/openapi.json.")
        return error_response(request, HTTPStatus.NOT_FOUND, "not_found", message)
    template = exception.template if isinstance(exception, Missing) else "404.html"
    return page_not_found(request, exception, template)


def browsers_language(request: HttpRequest) -> translation.override:
    """For a reply made before the locale middleware, in a thread that keeps its last visitor's."""
    return translation.override(translation.get_language_from_request(request))


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since its session and player may be what failed."""
    if not isinstance(sys.exception(), OUTAGES):
        status = HTTPStatus.INTERNAL_SERVER_ERROR
        if _wants_json(request):
            return error_response(request, status, "server_error", _("Something went wrong"))
        return HttpResponse(render_to_string("500.html"), status=status)
    status = HTTPStatus.SERVICE_UNAVAILABLE
    response = error_response(request, status, "unavailable", outage_message())
    response["Retry-After"] = 5
    return response


def outage_message() -> str:
    message = _("%(name)s is taking a short break. Your games are safe: try again in a moment.")
    return message % {"name": last_known_site().name}


def error_response(
    request: HttpRequest, status: HTTPStatus, code: str, message: str
) -> HttpResponse:
    """The message as JSON, as a partial or as a page, without touching the database."""
    headers = {"Cache-Control": "no-store"}
    if _wants_json(request):
        return JsonResponse({"error": code, "message": message}, status=status, headers=headers)
    template = (
        "play/replies/message.html" if "HX-Request" in request.headers else "error_message.html"
    )
    page = render_to_string(template, {"message": message})
    return HttpResponse(page, status=status, headers=headers)


def _wants_json(request: HttpRequest) -> bool:
    """Whether its view has `json_errors` or, with no view, whether it is under /api/.

    A request can be refused before its view is looked up.
    """
    try:
        return hasattr(resolve(request.path_info).func, "json_errors")
    except Resolver404:
        return request.path_info.startswith(API)
