"""Refuses requests that are too large, too frequent or unreadable, with a message."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from accounts.limits import LimitReached
from soldle.errors import browsers_language, error_response, outage_message
from soldle.middleware import Handler

# Above the importer's own limit, so that a file a little too large gets its fuller explanation.
ADMIN_BODY_BYTES = 64 * 1024 * 1024
REFUSAL = "soldle.refusal"
"""The key in `request.META` where the ASGI server puts a status to refuse the request with."""


def body_limit(path: str) -> int:
    """The largest body allowed at this path, in bytes, or 0 for no limit."""
    return ADMIN_BODY_BYTES if path.startswith("/admin/") else settings.SOLDLE_BODY_KB * 1024


def declares_too_much(environ: Mapping[str, Any], most: int) -> bool:
    length = str(environ.get("CONTENT_LENGTH", ""))
    return bool(most) and length.isdecimal() and (len(length) > 18 or int(length) > most)


class LimitsMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if status := _refusal(request):
            with browsers_language(request):
                response = error_response(request, status, *_explain(request, status))
            if status == HTTPStatus.SERVICE_UNAVAILABLE:
                response["Retry-After"] = 5
            return response
        is_admin = request.path.startswith("/admin/")
        # PostgreSQL raises on a NUL, and the admin passes its query string on to it.
        if "\0" in request.path or (is_admin and "%00" in request.META.get("QUERY_STRING", "")):
            with browsers_language(request):
                message = _("The address contains a character that is not allowed.")
                return error_response(request, HTTPStatus.BAD_REQUEST, "bad_request", message)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, LimitReached):
            return None
        response = error_response(
            request, HTTPStatus.TOO_MANY_REQUESTS, "rate_limited", error.message
        )
        response["Retry-After"] = error.retry_after
        return response


def _refusal(request: HttpRequest) -> HTTPStatus | None:
    if REFUSAL in request.META:
        return HTTPStatus(request.META[REFUSAL])
    if declares_too_much(request.META, body_limit(request.path)):
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    # Under plain WSGI, Django would read a chunked form as empty, and miss its CSRF token.
    if "HTTP_TRANSFER_ENCODING" in request.META and not request.META.get("CONTENT_LENGTH"):
        return HTTPStatus.LENGTH_REQUIRED
    return None


def _explain(request: HttpRequest, status: HTTPStatus) -> tuple[str, str]:
    """The error's code and its message."""
    match status:
        case HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            size = filesizeformat(body_limit(request.path))
            message = _("That is too much to send. The limit is %(size)s.")
            return "too_large", message % {"size": size}
        case HTTPStatus.REQUEST_TIMEOUT:
            return "too_slow", _("That took too long to arrive, so it was not saved. Try again.")
        case HTTPStatus.LENGTH_REQUIRED:
            message = _("This server needs a Content-Length header, and the request had none.")
            return "length_required", message
        case _:
            return "unavailable", outage_message()
