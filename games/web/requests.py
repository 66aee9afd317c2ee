"""What views read from a request, beyond its player."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from django.http import HttpRequest
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from accounts.origin import public_url
from accounts.players import current_player
from accounts.zones import first_zone, is_zone
from games.models import Site
from games.models.site import last_known_site

ARRIVED_AT = "soldle.arrived_at"
"""The key in `request.META` under which `soldle serve` notes when the whole request had come."""


class Request(HttpRequest):
    """A request as the middleware hands it to a view."""

    htmx: HtmxDetails
    site: Site  # type: ignore[assignment]  # the stubs expect django.contrib.sites' model
    """What the admin has set, as it was when the request began."""
    is_embedded: bool
    """Whether it is for a frame in another site's page: see `games.site.frame_cookies`."""


def site_of(request: HttpRequest | None) -> Site:
    """Return the site's settings, even with no request or before the middleware has set them."""
    return getattr(request, "site", None) or last_known_site()


def is_embedded(request: HttpRequest) -> bool:
    return getattr(request, "is_embedded", False)


def arrival(request: HttpRequest) -> datetime:
    """When the request arrived, before any wait for a thread. Under another server, that is now."""
    return request.META.get(ARRIVED_AT) or timezone.now()


def named_zone(request: HttpRequest) -> str | None:
    """Return the time zone that the request's `tz` names, unchecked."""
    return request.POST.get("tz") or request.GET.get("tz")


def visitor_zone(request: HttpRequest) -> ZoneInfo:
    """Return the zone that the request names, or else the player's, or else the site's."""
    named = named_zone(request)
    return first_zone(named if is_zone(named) else current_player(request).time_zone)


def next_url(request: HttpRequest, default: str) -> str:
    """Return the request's `next` address if it is on this site, or else `default`."""
    url = request.POST.get("next") or request.GET.get("next") or ""
    return url if _is_local(url) else default


def page_behind(request: HttpRequest) -> str:
    """Return the page that the visitor is on: this one, or the one that sent this request."""
    if request.method in ("GET", "HEAD") and "HX-Request" not in request.headers:
        return request.get_full_path()
    sender = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    url = sender.removeprefix(site_origin(request))
    return url if _is_local(url) else "/"


def _is_local(url: str) -> bool:
    return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)


def site_origin(request: HttpRequest) -> str:
    return public_url(request, "")


def is_same_origin(request: HttpRequest) -> bool:
    """False when a browser says that another site's page sent the request."""
    return request.headers.get("Origin") in (None, site_origin(request))


def chosen_length(request: HttpRequest, lengths: Iterable[int]) -> int | None:
    """Return the length that `?length=` names, if it is one of `lengths`."""
    return next((each for each in lengths if str(each) == request.GET.get("length")), None)
