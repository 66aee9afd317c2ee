"""The top of the admin's front page: what needs attention, and each edition's coming week."""

from typing import Any

from django import template
from django.utils import timezone

from games.models import Edition, Report
from games.models.site import current_site
from games.play.home import home_slug
from games.rules import calendar
from games.schedule import warnings, week
from games.schedule.dealer import unplayable_reason
from games.schedule.pools import count_pools
from games.site.attention import home_warning
from games.web.requests import visitor_zone

register = template.Library()


@register.simple_tag(takes_context=True)
def overview(context: template.Context) -> dict[str, Any]:
    """Return what the page shows, in a fixed number of queries."""
    request = context["request"]
    today = calendar.today(timezone.now(), visitor_zone(request))
    editions = list(Edition.objects.offered().select_related("word_list"))
    sizes = count_pools(editions)
    unplayable = {each for each in editions if unplayable_reason(each, sizes[each])}
    weeks = week.weeks(editions, today, unplayable)
    # A planned edition does not live on its list's answers, so its gaps are what matters.
    random = [each.edition for each in weeks if not each.is_planned or each.edition in unplayable]
    shown = _worked_on(weeks)
    return {
        "weeks": shown,
        "folded": [each for each in weeks if each not in shown],
        "scheduler": warnings.scheduler_warning(),
        "home": home_warning(),
        "pools": warnings.pool_warnings(random, sizes),
        "with_gaps": [each for each in weeks if each.is_planned and each.gaps],
        "reported_words": Report.objects.count(),
    }


def _worked_on(weeks: list[week.Week]) -> list[week.Week]:
    """Return the site's own editions, then the bundled ones that it opens with or plans days of."""
    own = [each for each in weeks if not each.edition.is_bundled]
    home = home_slug() if current_site().home_edition or not own else None
    return own + [
        each
        for each in weeks
        if each.edition.is_bundled
        if each.edition.slug == home or week.State.PLANNED in each.days.values()
    ]
