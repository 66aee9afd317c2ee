from django import template

from games.reminders import reach

register = template.Library()
register.filter("can_remind", reach.can_remind)
