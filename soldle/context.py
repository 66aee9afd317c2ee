"""What every template may use, beyond the player."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.urls import reverse

from accounts.players import current_player
from games.models.puzzles import CLASSIC
from games.play.home import home_slug
from games.web.requests import site_origin


def origin(request: HttpRequest) -> dict[str, Callable[[], str]]:
    """The site's origin, for the picture in a link's preview, which needs a whole address."""

    def find() -> str:
        try:
            return site_origin(request)
        except DisallowedHost:
            return ""

    return {"origin": find}


def own_home(request: HttpRequest) -> dict[str, Callable[[], str]]:
    """The edition that the player opens with: its slug unless it is the site's, and its stats."""

    def find() -> str:
        slug = home_slug(current_player(request).home_edition)
        return "" if slug == home_slug() else slug

    def stats_url() -> str:
        slug = home_slug(current_player(request).home_edition)
        return reverse("stats", args=[slug] if slug and slug != CLASSIC else [])

    # A request may be refused before the session middleware runs.
    return {"own_home": find, "home_stats_url": stats_url} if hasattr(request, "session") else {}
