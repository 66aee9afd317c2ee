"""Chooses what the result panel's one line says. What is not chosen waits on another page."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.players import current_player
from games import features
from games.features import Finish, ResultLine
from games.models import Game, Site
from games.models.site import current_site
from games.play import display
from games.rules.referee import Outcome
from games.stats import badges, badges_page
from games.stats.standing import standing

IMPORT_GAMES = 2
"""Importing is offered for so many daily games, since the first often brings a badge instead."""
ACCOUNT_STREAKS = (5, 10, 20, 40, 80)
"""The streaks at which a guest is offered an account."""


def choose(finish: Finish) -> ResultLine | None:
    """Return the first line that applies. The later ones are not worked out."""
    sources = [
        *(feature.result_line for feature in features.installed()),
        _new_badge,
        _import_offer,
        _account_offer,
        _review,
    ]
    return next(filter(None, (source(finish) for source in sources)), None)


def comparison(game: Game, *, is_today: bool) -> str:
    """Say how many players the game beat, or nothing if none or too few have played."""
    others = standing(game)
    if not others.is_worth_a_percent:
        return ""
    if is_today:
        return _("Better than %(percent)s%% today") % {"percent": others.percent}
    return _("Better than %(percent)s%% of players") % {"percent": others.percent}


def _new_badge(finish: Finish) -> ResultLine | None:
    if finish.game.outcome != Outcome.WON:
        return None
    earned = badges.earned_by(finish.game, finish.history)
    if not earned:
        return None
    # A first-try win also earns "Solved in two", which would read as a mistake here.
    badge = next(each for each in earned if each.slug != "in-two" or finish.game.turn_count == 2)
    title = _("New badge: %(name)s") % {"name": badge.label.name}
    return ResultLine("new-badge", title, url=badges_page.address(), drawing=badge.drawing)


def _import_offer(finish: Finish) -> ResultLine | None:
    dailies = sum(played.day is not None for played in finish.history.values())
    if not finish.game.on_time or dailies > IMPORT_GAMES:
        return None
    if current_player(finish.request).imported_totals.exists():
        return None
    url = reverse("import", query={"edition": finish.edition.slug})
    return ResultLine(
        "invitation", _("Import your stats"), _("Played a game like this before?"), url
    )


def _account_offer(finish: Finish) -> ResultLine | None:
    if current_player(finish.request).user_id or current_site().signups != Site.Signups.OPEN:
        return None
    if not (finish.is_today and finish.stats.figures.streak(timezone.now()) in ACCOUNT_STREAKS):
        return None
    title = _("Keep your streak on every device")
    return ResultLine("invitation", title, url=reverse("account_signup"))


def _review(finish: Finish) -> ResultLine | None:
    """Link to the review. A game that has none is only compared with other players'."""
    compared = comparison(finish.game, is_today=finish.is_today)
    if url := display.review_url(finish.game):
        skill_url = f"{finish.game.puzzle.get_absolute_url()}result/?only=skill"
        return ResultLine("review", _("See your skill and luck"), compared, url, late_url=skill_url)
    return ResultLine("comparison", compared) if compared else None
