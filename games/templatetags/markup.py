from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games import lettering
from games.web.markup import compact

register = template.Library()
register.filter(compact, is_safe=True)
register.filter("lettered", lettering.word)


@register.simple_tag
def include_cached(name: str, **values: Hashable) -> SafeString:
    """Like `{% include … only %}`, but rendered once for each language and set of values.

    Use it for what most players see alike: the rules, an empty row, an untouched keyboard. In a
    profile, this saved about a quarter of Django's work on a first page.
    """
    if settings.DEBUG:  # so that an edited template shows at once
        return render_to_string(name, values)
    return _rendered(name, get_language(), **values)


@lru_cache(maxsize=2048)
def _rendered(name: str, language: str, /, **values: Hashable) -> SafeString:
    return render_to_string(name, values)
