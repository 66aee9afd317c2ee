"""Template tags for the site's settings.

A context processor would not do, since error pages and replies are rendered with no request.
"""

from typing import Any

from django import template
from django.utils import translation
from django.utils.translation import gettext as _

from games.models import Site
from games.site import embed_code, members, search, signups
from games.site.look import picture_url
from games.web.requests import site_of

register = template.Library()
register.simple_tag(picture_url, name="site_picture")
register.simple_tag(embed_code.iframe, name="embed_code")
register.filter(embed_code.works_on_other_domains)


@register.simple_tag(takes_context=True)
def get_site(context: template.Context) -> Site:
    return site_of(context.get("request"))


@register.inclusion_tag("site/search_tags.html", takes_context=True)
def search_tags(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    return {"listing": request and search.listing(request)}


@register.simple_tag(takes_context=True)
def tagline(context: template.Context, puzzle_language: str) -> str:
    """Return the title's tagline. A crawler names no language, so it gets the puzzle's."""
    has_language = "Accept-Language" in context["request"].headers or context["player"].language
    with translation.override(translation.get_language() if has_language else puzzle_language):
        return _("A daily word game")


@register.simple_tag(takes_context=True)
def may_sign_up(context: template.Context) -> bool:
    return signups.may_sign_up(context["request"])


@register.simple_tag(takes_context=True)
def is_shut_out(context: template.Context) -> bool:
    """Whether a members-only site is closed to this visitor. False if the user is not known."""
    return hasattr(context.get("request"), "user") and members.is_shut_out(context["request"])
