"""Serves the operator's pictures and colours. Like static files, they are open to anyone."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.models import Site, SitePicture
from games.models.site import last_known_site
from games.site import colours

FOREVER = "max-age=315360000, public, immutable"
BUNDLED_PICTURES = {
    "icon-48": "img/sun.svg",
    "icon-192": "img/sun-192.png",
    "icon-512": "img/sun-512.png",
    "preview": "img/preview.png",
}


def picture_url(name: str) -> str:
    """The address of a picture made from the site's logo, or else of Soldle's own."""
    if stamp := last_known_site().logo_stamp:
        return reverse("site_picture", args=[name], query={"v": stamp})
    return static(BUNDLED_PICTURES[name])


@login_not_required
@require_safe
def picture(request: HttpRequest, picture: str) -> HttpResponse:
    stamp = get_object_or_404(Site).logo_stamp
    png = get_object_or_404(SitePicture, name=picture).png
    return _cached(request, HttpResponse(png, "image/png"), stamp)


@login_not_required
@require_safe
def stylesheet(request: HttpRequest) -> HttpResponse:
    accent = get_object_or_404(Site.objects.exclude(accent="")).accent
    context = colours.palette(accent)._asdict()
    return _cached(request, render(None, "site/accent.css", context, "text/css"), accent)


def _cached(request: HttpRequest, response: HttpResponse, version: str) -> HttpResponse:
    """Let the browser cache the response for ever, if its address names the current version."""
    response["Cache-Control"] = FOREVER if request.GET.get("v") == version else "no-cache"
    return response
