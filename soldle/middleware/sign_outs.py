"""Keeps a form that was rendered for one player from acting for another.

Whenever a browser's player changes, so does its CSRF token, and older forms then fail that check.
This middleware covers the remaining case: the form's own request finds that the session has ended.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token

from accounts import players
from soldle.errors import stale_form
from soldle.middleware import Handler


class SignOutsMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if players.has_just_signed_out(request) and players.PLAYER_KEY not in request.session:
            players.remember_sign_out(request)
        if request.session.accessed and players.PLAYER_KEY in request.session:
            # Or Back would show the page from the browser's cache after a sign-out.
            response.setdefault("Cache-Control", "no-store")
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: Any
    ) -> HttpResponse | None:
        is_for_anyone = getattr(view, "csrf_exempt", False) or not getattr(
            view, "login_required", True
        )
        if request.method != "POST" or is_for_anyone:
            return None
        players.player_id(request)
        if players.has_just_signed_out(request):
            return stale_form(request)
        if request.COOKIES.get(settings.SESSION_COOKIE_NAME) and not request.session.session_key:
            rotate_token(request)  # its session is no longer stored
            return stale_form(request)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return stale_form(request) if isinstance(error, players.SignedOut) else None
