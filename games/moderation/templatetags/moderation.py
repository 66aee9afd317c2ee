from django import template

from games.moderation import queue

register = template.Library()


@register.simple_tag
def things_reported() -> int:
    return queue.waiting().count()
