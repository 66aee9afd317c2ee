from django import template

from games.moderation import queue

register = template.Library()


@register.simple_tag
def moderation_queue_size() -> int:
    return queue.waiting().count()
