"""Tags and not a context processor, since error pages and replies are drawn with no request."""

from typing import Any

from django import template
from django.utils import translation
from django.utils.translation import gettext as _

from games.models import Site
from games.site import members, search, signups
from games.site.look import picture_url
from games.web.requests import site_of

register = template.Library()
register.simple_tag(picture_url, name="site_picture")


@register.simple_tag(takes_context=True)
def get_site(context: template.Context) -> Site:
    return site_of(context.get("request"))


@register.inclusion_tag("site/search_tags.html", takes_context=True)
def search_tags(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    return {"listing": request and search.listing(request)}


@register.simple_tag(takes_context=True)
def tagline(context: template.Context, puzzle_language: str) -> str:
    """A crawler asks for no language, so it is told of each edition in the edition's own."""
    has_language = "Accept-Language" in context["request"].headers or context["player"].language
    with translation.override(translation.get_language() if has_language else puzzle_language):
        return _("A daily word game")


@register.simple_tag(takes_context=True)
def may_sign_up(context: template.Context) -> bool:
    return signups.may_sign_up(context["request"])


@register.simple_tag(takes_context=True)
def is_shut_out(context: template.Context) -> bool:
    """Whether the site's pages are closed to this visitor. An error's page may not know them."""
    return hasattr(context.get("request"), "user") and members.is_shut_out(context["request"])
