from typing import Any

from django import template
from django.conf import settings

from games.usage.counting import DAYS
from games.usage.figures import usage_figures

register = template.Library()


@register.inclusion_tag("admin/usage/section.html")
def usage(edition_key: str) -> dict[str, Any]:
    return {"usage": usage_figures(edition_key), "days": DAYS, "zone": settings.TIME_ZONE}
