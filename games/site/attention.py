"""What the admin is warned of in the site's own settings."""

from games.models.site import current_site
from games.play.home import home_slug


def home_warning() -> str | None:
    """Say so if the site's front page has no game, or not the one that the admin chose."""
    chosen, shown = current_site().home_edition, home_slug()
    if not shown:
        return (
            "The site’s front page has no game, because “Only my editions” is on. Make one of your "
            "own the home edition in the site’s settings, or list it. It must be active, have a "
            "word, and have begun in every time zone."
        )
    if chosen and chosen.slug != shown and not chosen.is_bundled:
        return f"The home edition, {chosen}, cannot be played today, so it does not open first."
    return None
