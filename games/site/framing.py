"""Lets the origins that the admin has named show the game in a frame.

A frame on this site's own domain has the tab's cookies. On another, it needs those of
`frame_cookies`, which work only over https and on localhost, and not in every browser. Without any
it cannot keep a game, and offers a tab instead. static/js/frame.js finds that out or, with no
script, the first form that comes without its cookie.
"""

from fnmatch import fnmatchcase
from http import HTTPStatus
from typing import Any

from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from accounts.origin import public_url
from games.web.requests import is_embedded, page_behind, site_of

NEVER_FRAMED = ("/admin/", "/accounts/", "/invitation/", "/transfer/", "/stats/delete/")
FRAMES = ("iframe", "frame", "embed", "object")
WANTS_TAB = "open-in-tab"
"""frame.js adds this to the end of the query string to ask for the "Open in a new tab" page."""


class FramingMiddleware(CSPMiddleware):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not site_of(request).frame_origins:
            return None
        if WANTS_TAB in request.GET:
            return offer_tab(request)
        if not is_for_frame(request):
            return None
        if is_embedded(request):
            get_token(request)  # so that even a page with no form sets the frame's cookie
            return None
        is_cross_site = request.headers.get("Sec-Fetch-Site") == "cross-site"
        return offer_tab(request) if is_cross_site or is_never_framed(request) else None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if _allowed_origins(request, response):
            response.headers.pop("X-Frame-Options")  # it has no way to name an origin
        return super().process_response(request, response)

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only and (origins := _allowed_origins(request, response)):
            replaced = parts.replace or {}  # a view may let this site's own pages frame it
            ancestors = [*replaced.get("frame-ancestors", []), *origins]
            parts.replace = {**replaced, "frame-ancestors": ancestors}
        return parts


class TabOffer(HttpResponse):
    """The "Open in a new tab" page. It holds only a link, so it is always safe to frame."""


def offer_tab(request: HttpRequest, status: HTTPStatus = HTTPStatus.OK) -> TabOffer:
    address = public_url(request, page_behind(request).removesuffix(WANTS_TAB).rstrip("?&"))
    context = {"address": address, "is_never_framed": is_never_framed(request)}
    page = render(request, "site/framed.html", context)
    response = TabOffer(page.content, status=status)
    add_never_cache_headers(response)
    return response


def may_be_framed(request: HttpRequest) -> bool:
    """Whether the response may be shown in a frame.

    If the browser does not say, this checks whether the referrer is allowed to embed the site.
    """
    origins = site_of(request).frame_origins
    destination = request.headers.get("Sec-Fetch-Dest", "empty")
    if destination != "empty":  # as it may also be when the service worker passed it on
        return bool(origins) and destination in FRAMES
    referrer = request.headers.get("Referer", "")
    return any(fnmatchcase(referrer, f"{origin}/*") for origin in origins)


def _allowed_origins(request: HttpRequest, response: HttpResponseBase) -> list[str]:
    if is_never_framed(request) and not isinstance(response, TabOffer):
        return []
    return list(site_of(request).frame_origins)


def is_for_frame(request: HttpRequest) -> bool:
    """Whether the browser says that it is loading a frame. Over plain http, it never says."""
    return request.headers.get("Sec-Fetch-Dest") in FRAMES


def is_never_framed(request: HttpRequest) -> bool:
    return request.path_info.startswith(NEVER_FRAMED)
