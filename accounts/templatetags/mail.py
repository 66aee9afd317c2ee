from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def sends_mail() -> bool:
    """Whether mail is set up. A tag, as allauth renders some pages without context processors."""
    return bool(settings.SOLDLE_SENDS_MAIL)
