"""Which edition the site opens with, and which one a newcomer might prefer."""

from django.utils import timezone

from games import cache
from games.languages import interface_language
from games.models import Edition
from games.models.puzzles import CLASSIC
from games.models.site import current_site
from games.rules import calendar


def home_slug(*choices: str) -> str:
    """Return the first of these editions that can be played, or else the site's home edition."""
    if edition := current_site().home_edition:
        choices += (edition.slug,)
    return next((slug for slug in choices if slug and slug in _playable()), CLASSIC)


@cache.cached(size=1)
def _playable() -> frozenset[str]:
    begun = Edition.objects.filter(first_date__lte=calendar.earliest_open(timezone.now()))
    return frozenset(begun.filter(is_active=True).values_list("slug", flat=True))


def in_own_language(shown: Edition, language: str) -> Edition | None:
    """Return an edition in the reader's language, if the site's home is `shown` in another."""
    own = interface_language()
    if shown.slug != home_slug() or language == own or own not in _playable():
        return None
    return Edition.objects.filter(slug=own, is_listed=True).first()
