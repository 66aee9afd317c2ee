from datetime import date

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.leagues import glance

register = template.Library()


@register.simple_tag
def league_turnouts(player_id: int | None, day: date) -> list[glance.Turnout]:
    """A newcomer costs no query."""
    return glance.turnouts(player_id, day)


@register.filter
def nth(place: int) -> str:
    """A place in a table. Django's `ordinal` gives Hebrew and Japanese no word for one."""
    if place == 1:
        return pgettext("place", "1st")
    endings = {
        1: pgettext("place, as in 21st", "%(place)dst"),
        2: pgettext("place", "%(place)dnd"),
        3: pgettext("place", "%(place)drd"),
    }
    last_digit = 0 if place % 100 in (11, 12, 13) else place % 10
    return endings.get(last_digit, pgettext("place", "%(place)dth")) % {"place": place}


@register.filter
def in_words(placing: glance.Placing, is_today: bool) -> str:
    """Such as "2nd of 9 today, 1st this week", where nine have finished."""
    parts = []
    if placing.day_place and placing.finished == 1 and is_today:
        parts.append(_("First to finish today"))
    elif placing.day_place:
        day = (
            _("%(place)s of %(count)d today") if is_today else _("%(place)s of %(count)d that day")
        )
        parts.append(day % {"place": nth(placing.day_place), "count": placing.finished})
    if placing.week_place:
        week = _("%(place)s this week") if is_today else _("%(place)s that week")
        parts.append(week % {"place": nth(placing.week_place)})
    return pgettext("between a day's place and a week's", ", ").join(parts) or _("No points here")
