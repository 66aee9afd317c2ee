from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def sends_mail() -> bool:
    """A tag, because allauth renders some templates without the context processors."""
    return bool(settings.SOLDLE_SENDS_MAIL)
