"""Picks the interface's language: the player's choice, or else their browser's."""

from django.http import HttpRequest
from django.middleware import locale
from django.utils import translation

from accounts.players import current_player

API = "/api/"
ADMIN = "/admin/"
TRANSLATED_ADMIN = "/admin/games/wordlist/import/"


class LocaleMiddleware(locale.LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        path = request.path_info
        if path.startswith(ADMIN) and not path.startswith(TRANSLATED_ADMIN):
            # Soldle's admin pages are in English only, so keep Django's in English too.
            translation.activate("en")
            request.LANGUAGE_CODE = "en"
            return
        super().process_request(request)
        # Scripts send their language in Accept-Language, so a guess need not load the player.
        is_script = "HTTP_HX_REQUEST" in request.META or request.content_type == "application/json"
        if is_script or path.startswith(API):
            return
        if chosen := current_player(request).chosen_language:
            translation.activate(chosen)
            request.LANGUAGE_CODE = chosen
