"""What a phone needs to add the game to its home screen, and to show the last board offline."""

import json
import re

import rjsmin
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games import cache
from games.models.site import current_site
from games.play.home import home_slug
from games.site.look import picture_url


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": picture_url(f"icon-{size}"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    colours = dict.fromkeys(["background_color", "theme_color"], "#fffbf2")
    # A browser asks for this without cookies, so the page's link names the player's edition.
    home = home_slug(request.GET.get("home", ""))
    start = reverse("home", query=None if home == home_slug() else {"home": home})
    app = {"id": "/", "name": current_site().name, "start_url": start, "display": "standalone"}
    return JsonResponse(
        app | colours | {"icons": icons},
        content_type="application/manifest+json",
    )


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser asks for this with every page that it opens."""
    script = _worker_script(get_language(), current_site().name, picture_url("icon-192"))
    return HttpResponse(
        script, "text/javascript; charset=utf-8", headers={"Cache-Control": "no-cache"}
    )


@cache.cached(size=32, seconds=cache.DAY_SECONDS)
def _worker_script(language: str, site_name: str, icon: str) -> str:
    """Return the service worker, with the offline page in it. The arguments are all that varies."""
    last_board = rjsmin.jsmin(render_to_string("home_screen/last_board.js"))
    page = render_to_string("home_screen/offline.html", {"script": last_board, "name": site_name})
    context = {"page": json.dumps(re.sub(r"\n\s+", "\n", page), ensure_ascii=False), "icon": icon}
    return str(rjsmin.jsmin(render_to_string("home_screen/offline.js", context)))
