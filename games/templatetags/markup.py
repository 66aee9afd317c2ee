import re
from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.filter(is_safe=True)
def compact(html: str) -> str:
    """Take out a template's line breaks and indents, leaving a space only between attributes.

    For boards, where white space would become part of a row's word, and for a guess's reply, which
    then fits in one packet. Unlike `{% spaceless %}`, it reaches inside tags.
    """
    one_line = re.sub(r"\n\s*", " ", html.strip())
    return one_line.replace("> ", ">").replace(" <", "<").replace(" >", ">")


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
