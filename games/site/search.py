"""What search engines are told. A page is `noindex` unless it is named here."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.origin import public_url
from games import cache
from games.helper import suggestions
from games.languages import languages
from games.models import Edition
from games.models.puzzles import CLASSIC
from games.play.home import home_slug
from games.web.requests import Request, site_of

PAGES = ["home", "hub", "help", "helper", "about", "privacy", "terms"]
EDITION_PAGES = ["today", "archive", "daily"]
"""These are indexed only for a listed edition. An unlisted one is for whoever has its link."""


class Listing(NamedTuple):
    canonical: str
    alternates: dict[str, str]
    """The same page in other languages, by their tags."""


def listing(request: Request) -> Listing | None:
    """Return the page's canonical and translated addresses, or None if it is `noindex`."""
    match = request.resolver_match
    if match is None or site_of(request).members_only:
        return None
    if match.view_name in PAGES:
        path = request.path
    elif match.view_name in EDITION_PAGES and (edition := _listed().get(match.kwargs["slug"])):
        path = _address(edition) if match.view_name == "today" else request.path
    else:
        return None
    # Only a crawler needs these, and unlike a browser it asks for no language.
    games = {} if "Accept-Language" in request.headers else _game_in_each_language()
    alternates = games | {"x-default": "/"} if path in games.values() and len(games) > 1 else {}
    origin = public_url(request, "")
    return Listing(origin + path, {tag: origin + other for tag, other in alternates.items()})


@require_safe
def robots(request: Request) -> HttpResponse:
    context = {"sitemap": public_url(request, reverse("sitemap"))}
    return render(None, "site/robots.txt", context, "text/plain; charset=utf-8")


@require_safe
def sitemap(request: Request) -> HttpResponse:
    """List the pages to index, without the archive's dates, whose empty boards all look alike."""
    has_helper = any(map(suggestions.is_offered, _listed().values()))
    paths = [reverse(name) for name in PAGES if name != "helper" or has_helper]
    for edition in Edition.objects.known_to(None).with_a_word(timezone.localdate()):
        paths += [_address(edition), reverse("archive", args=[edition.slug])]
    urls = [public_url(request, path) for path in dict.fromkeys(paths)]
    return render(None, "site/sitemap.xml", {"urls": urls}, "application/xml; charset=utf-8")


def _address(edition: Edition) -> str:
    return reverse("home") if edition.slug == home_slug() else edition.get_absolute_url()


@cache.cached(size=1)
def _listed() -> dict[str, Edition]:
    editions = Edition.objects.known_to(None).select_related("word_list")
    return {edition.slug: edition for edition in editions}


@cache.cached(size=1)
def _game_in_each_language() -> dict[str, str]:
    """Map each language's tag to the address of its edition, whose slug is its code."""
    slugs = {code: code for code in languages()} | {settings.LANGUAGE_CODE: CLASSIC}
    return {
        languages()[code].tag: _address(_listed()[slug])
        for code, slug in slugs.items()
        if slug in _listed() and _listed()[slug].word_list.language == code
    }
