from django import template
from django.utils import timezone

from games.models import Stats
from games.stats import badges_page

register = template.Library()
register.simple_tag(badges_page.address, name="badges_url")


@register.simple_tag
def current_streak(player_id: int | None, edition_slug: str) -> int:
    """Return the player's streak in this edition, with no query for a newcomer."""
    if player_id is None:
        return 0
    stats = Stats.objects.filter(player=player_id, edition__slug=edition_slug).first()
    return stats.figures.streak(timezone.now()) if stats else 0
