"""Gives a frame in another site's page cookies of its own, since browsers send it no others.

They are partitioned, so each embedding site has its own guest. They also have other names, so that
a browser that ignores `Partitioned` cannot replace a tab's cookies with them. Every way to sign in
is on a page that is never framed, and those pages neither read nor set them. So they never hold an
account's session.
"""

from collections.abc import Callable
from http.cookies import SimpleCookie

from django.conf import settings
from django.http import HttpResponse

from games.site.framing import is_for_frame, is_never_framed
from games.web.requests import Request

PREFIX = "frame_"


def are_needed(request: Request) -> bool:
    """Whether the request loads a frame in another site's page, or comes from inside one.

    As with `SameSite=Lax`, another site can send these cookies only by loading a page. The
    `frame-ancestors` policy then decides whether it may show that page.
    """
    own = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    if is_never_framed(request) or any(name in request.COOKIES for name in own):
        return False
    match request.headers.get("Sec-Fetch-Site"):
        case "cross-site":
            return request.method == "GET" and is_for_frame(request)
        case "same-origin" | "none":
            is_for_tab = request.headers.get("Sec-Fetch-Dest") == "document"
            return PREFIX + settings.CSRF_COOKIE_NAME in request.COOKIES and not is_for_tab
        case _:
            return False


def respond(request: Request, get_response: Callable[[Request], HttpResponse]) -> HttpResponse:
    """Answer with the frame's cookies, which the rest of the site sees under the usual names."""
    request.COOKIES = {
        name.removeprefix(PREFIX): value
        for name, value in request.COOKIES.items()
        if name.startswith(PREFIX)
    }
    response = get_response(request)
    usual, response.cookies = response.cookies, SimpleCookie()
    for name, cookie in usual.items():
        response.cookies[PREFIX + name] = cookie.value
        # Before Python 3.14, a cookie has no key for Partitioned.
        attributes = {**cookie, "secure": True, "samesite": "None; Partitioned"}
        response.cookies[PREFIX + name].update(attributes)
    return response
