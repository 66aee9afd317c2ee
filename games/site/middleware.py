from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from games.models.site import current_site
from games.site import frame_cookies, members
from games.web.requests import Request
from games.web.switches import features_of

Handler = Callable[[Request], HttpResponse]


class SiteMiddleware:
    """Puts the site's settings on the request, and refuses the routes that they close.

    It comes before the CSRF middleware, so that a form hears the true reason for its refusal. It
    also comes before the receipts, which must see a frame's cookies under their usual names.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.site = current_site()
        request.is_embedded = bool(request.site.frame_origins) and frame_cookies.are_needed(request)
        if request.is_embedded:
            return frame_cookies.respond(request, self.get_response)
        return self.get_response(request)

    def process_view(
        self, request: Request, view: Callable[..., Any], *_: Any
    ) -> HttpResponse | None:
        features = features_of(view)
        if getattr(view, "login_required", True) and members.is_shut_out(request):
            response = members.ask_to_sign_in(request, view)
        elif features and not any(map(request.site.offers, features)):
            response = render(request, "site/turned_off.html", status=HTTPStatus.NOT_FOUND)
        else:
            return None
        add_never_cache_headers(response)
        return response
