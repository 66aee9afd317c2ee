"""What an admin has set at /admin/site/."""

from typing import ClassVar

from django.db import models

from games import cache

DEFAULT_NAME = "Soldle"
MAX_PAGE_LENGTH = 50_000


class Site(models.Model):
    """The site's settings. There is at most one row; without it, the defaults here apply."""

    class Signups(models.TextChoices):
        OPEN = "open", "Open to anyone"
        INVITED = "invited", "By invitation link"
        CLOSED = "closed", "Closed"

    class Feature(models.TextChoices):
        """The features that an admin can turn off, in the order in which pages list them."""

        LEAGUES = "leagues"
        CHALLENGES = "challenges"
        ROOMS = "rooms", "Live rooms"
        SETS = "sets", "Word sets"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    logo_stamp = models.CharField(
        max_length=12, blank=True, editable=False, help_text="A hash of the logo, if there is one."
    )
    accent = models.CharField("accent colour", max_length=7, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    home_edition = models.ForeignKey(
        "games.Edition", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    only_own_editions = models.BooleanField("only my editions", default=False, db_default=False)
    about = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)
    privacy = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)
    terms = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)

    signups = models.CharField("sign-up", max_length=8, choices=Signups, default=Signups.OPEN)
    invitation = models.CharField(
        max_length=32, blank=True, editable=False, help_text="The secret in the invitation link."
    )
    members_only = models.BooleanField(default=False)
    turned_off = models.JSONField(default=list, blank=True, help_text="A list of features.")
    frame_origins = models.JSONField("origins that may embed it", default=list, blank=True)
    family_safe = models.BooleanField("family-safe", default=False)

    last_read: ClassVar["Site | None"] = None

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return self.name

    def offers(self, feature: str) -> bool:
        return feature not in self.turned_off

    @property
    def offered(self) -> set[str]:
        """The features that are turned on, as in `{% if "leagues" in this_site.offered %}`."""
        return set(filter(self.offers, self.Feature.values))


class SitePicture(models.Model):
    """The logo, in each size and shape that is served."""

    name = models.CharField(max_length=16, primary_key=True)
    png = models.BinaryField()

    def __str__(self) -> str:
        return self.name


@cache.cached(size=1)
def current_site() -> Site:
    """Return the settings, at most a few seconds old. A view has them as `request.site`."""
    sites = Site.objects.select_related("home_edition").defer("about", "privacy", "terms")
    Site.last_read = sites.first() or Site()
    return Site.last_read


def last_known_site() -> Site:
    """Return the settings last read, with no query, for pages shown while the database is down."""
    return Site.last_read or Site()
