"""Which edition the site opens with, and which one a newcomer might prefer."""

from django.utils import timezone

from games import cache
from games.languages import interface_language
from games.models import Edition
from games.models.puzzles import CLASSIC
from games.models.site import current_site
from games.rules import calendar


def home_slug(*choices: str) -> str:
    """Return the first of these editions that can be played, or else the site's home edition.

    It is empty if the site shows only its own editions, and has none to open with.
    """
    site = current_site()
    if site.home_edition:
        choices += (site.home_edition.slug,)
    if chosen := next(filter(can_be_home, choices), None):
        return chosen
    if site.only_own_editions:
        return next((slug for slug, edition in _playable().items() if edition.is_listed), "")
    return CLASSIC


def can_be_home(slug: str) -> bool:
    return bool(slug) and slug in _playable()


def _playable() -> dict[str, Edition]:
    return _read_playable(current_site().only_own_editions)


@cache.cached(size=1)
def _read_playable(only_own_editions: bool) -> dict[str, Edition]:
    """The argument is only the cache's key, so that the editions change when the setting does."""
    begun = Edition.objects.filter(first_date__lte=calendar.earliest_open(timezone.now()))
    editions = begun.offered().with_a_word(timezone.localdate())
    return {edition.slug: edition for edition in editions}


def in_own_language(shown: Edition, language: str) -> Edition | None:
    """Return an edition in the reader's language, if the site's home is `shown` in another."""
    own = interface_language()
    if shown.slug != home_slug() or language == own or own not in _playable():
        return None
    return Edition.objects.filter(slug=own, is_listed=True, word_list__language=own).first()
