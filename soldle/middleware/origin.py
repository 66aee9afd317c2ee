"""Keeps players on one origin, since each host name would have its own cookies and guests."""

import logging
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from soldle.errors import bad_request, browsers_language, error_response
from soldle.middleware import Handler

logger = logging.getLogger(__name__)


def redirect_to_public_origin(get_response: Handler) -> Handler:
    if not settings.SOLDLE_URL:
        raise MiddlewareNotUsed
    host = split_domain_port(urlsplit(settings.SOLDLE_URL).netloc)[0]

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            asked_for = split_domain_port(request.get_host())[0]
        except DisallowedHost:  # `explain_wrong_address` answers
            return get_response(request)
        if asked_for == host:
            return get_response(request)
        return HttpResponsePermanentRedirect(
            settings.SOLDLE_URL + request.get_full_path(), preserve_request=True
        )

    return middleware


def assume_https(get_response: Handler) -> Handler:
    """On an https site, treat a request with no X-Forwarded-Proto header as https.

    Otherwise a proxy that does not send the header would be redirected for ever.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware


def explain_wrong_address(get_response: Handler) -> Handler:
    """Refuse a wrong host or origin as Django would, but name the setting that fixes it.

    It comes after the static files, so that its page has its styles.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            host = request.get_host()
        except DisallowedHost as error:
            return _refuse_host(request, error)
        if request.method == "POST" and (origin := _unexpected_https_origin(request, host)):
            return _refuse_https(request, origin)
        return get_response(request)

    return middleware


def _refuse_host(request: HttpRequest, error: DisallowedHost) -> HttpResponse:
    name = split_domain_port(request.headers.get("Host", ""))[0][:253]
    if not name:
        logger.warning("Refused a malformed host name. Use only letters, digits, dots and hyphens.")
        return bad_request(request, error)
    with browsers_language(request):
        if settings.SOLDLE_URL:
            logger.warning(
                "Refused the host %s, which is not SOLDLE_URL's. Have the proxy pass on the Host "
                "header, or add the name to SOLDLE_EXTRA_HOSTS to redirect it.",
                name,
            )
            message = _(
                "This site is at %(url)s, not %(name)s. If you did use that address, the site’s "
                "admin needs to make the proxy pass on the Host header."
            ) % {"url": settings.SOLDLE_URL, "name": name}
        else:
            logger.warning("Refused the host %s. To serve it, add it to SOLDLE_EXTRA_HOSTS.", name)
            message = _(
                "This site is not set up for %(name)s. Its admin can add that name to "
                "SOLDLE_EXTRA_HOSTS."
            ) % {"name": name}
        return error_response(request, HTTPStatus.BAD_REQUEST, "unknown_host", message)


def _unexpected_https_origin(request: HttpRequest, host: str) -> str | None:
    """The Origin of this site's own form, if that is https while the site is set up for http."""
    scheme, _separator, seen_host = request.META.get("HTTP_ORIGIN", "").partition("://")
    if scheme != "https" or request.is_secure() or not split_domain_port(seen_host)[0]:
        return None
    # A proxy may have rewritten the host, but the browser knows whose form it was.
    is_own = seen_host == host or request.headers.get("Sec-Fetch-Site") == "same-origin"
    return f"https://{seen_host[:260]}" if is_own else None


def _refuse_https(request: HttpRequest, origin: str) -> HttpResponse:
    logger.warning("Refused a form from https. If that is this site, set SOLDLE_URL=%s", origin)
    with browsers_language(request):
        message = _(
            "Nothing was changed: this site is not set up for https. Its admin needs to set "
            "SOLDLE_URL=%(origin)s"
        ) % {"origin": origin}
        # The board shows a refusal's message, but takes a 403 for a stale page.
        is_board = "HX-Request" in request.headers
        status = HTTPStatus.UNPROCESSABLE_ENTITY if is_board else HTTPStatus.FORBIDDEN
        return error_response(request, status, "foreign_origin", message)
