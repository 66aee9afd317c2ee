from datetime import date

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.leagues import status_lines

register = template.Library()


@register.simple_tag
def league_attendance(player_id: int | None, day: date) -> list[status_lines.Attendance]:
    """Return who has played in each of the player's leagues. A new visitor costs no query."""
    return status_lines.attendance(player_id, day)


@register.filter
def nth(rank: int) -> str:
    """Write a rank as "1st", "2nd" and so on. Django's `ordinal` lacks Hebrew and Japanese."""
    if rank == 1:
        return pgettext("place", "1st")
    endings = {
        1: pgettext("place, as in 21st", "%(place)dst"),
        2: pgettext("place", "%(place)dnd"),
        3: pgettext("place", "%(place)drd"),
    }
    last_digit = 0 if rank % 100 in (11, 12, 13) else rank % 10
    return endings.get(last_digit, pgettext("place", "%(place)dth")) % {"place": rank}


def in_words(ranking: status_lines.Ranking, is_today: bool) -> str:
    """Write a ranking as, say, "2nd of 9 today, 1st this week", where nine have finished."""
    parts = []
    if ranking.day_rank and ranking.finished == 1 and is_today:
        parts.append(_("First to finish today"))
    elif ranking.day_rank:
        day = (
            _("%(place)s of %(count)d today") if is_today else _("%(place)s of %(count)d that day")
        )
        parts.append(day % {"place": nth(ranking.day_rank), "count": ranking.finished})
    if ranking.week_rank:
        week = _("%(place)s this week") if is_today else _("%(place)s that week")
        parts.append(week % {"place": nth(ranking.week_rank)})
    return pgettext("between a day's place and a week's", ", ").join(parts)
