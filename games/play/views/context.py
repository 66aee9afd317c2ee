"""The parts of a game page's context that are not the board: the clock, the help and links."""

import zlib
from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import current_player, was_signed_out
from games.models import Edition, Game, Puzzle, Stats
from games.play import display, practice, welcome
from games.play.home import in_own_language
from games.rules import calendar
from games.rules.referee import Outcome
from games.rules.streaks import Figures
from games.web.requests import visitor_zone


class Offer(NamedTuple):
    """The one link that the heading may show, such as "Play today's puzzle"."""

    text: str
    url: str
    home: str = ""
    """The slug of the edition that taking the offer chooses as the player's home."""


def day(request: HttpRequest, game: Game) -> dict[str, Any]:
    """Return the server's time, the player's zone, and the heading's streak and link."""
    now, zone, player = timezone.now(), visitor_zone(request), current_player(request)
    figures = _figures(player, game.puzzle)
    offer: Offer | None
    if was_signed_out(request) and not (player.pk and player.games.exists()):
        offer = sign_in_offer(game.puzzle)
    else:
        offer = _offer(player, game, figures, calendar.today(now, zone))
    return {
        "now": int(now.timestamp() * 1000),
        "zone": zone.key,
        "streak": figures.streak(now),
        "offer": offer,
    }


def help_dialog(request: HttpRequest, game: Game) -> dict[str, Any]:
    player = current_player(request)
    greeting = welcome.welcome(player, game)
    dialog: dict[str, Any] = {"opens_help": welcome.needs_rules(player, game), "welcome": greeting}
    if greeting and greeting.rules_differ:
        dialog["rules"] = display.GENERAL_RULES
    return dialog


def stamp(request: HttpRequest) -> str:
    """Return a checksum of what the page shows apart from its board.

    An open tab sends it back to ask whether it is out of date.
    """
    player = current_player(request)
    today = calendar.today(timezone.now(), visitor_zone(request))
    facts = (
        today,
        player.user_id,
        was_signed_out(request),
        player.hard_mode,
        player.theme,
        player.high_contrast,
        player.small_letters,
    )
    return f"{zlib.crc32(repr(facts).encode()):x}"


def practice_links(puzzle: Puzzle) -> dict[str, Any]:
    if not puzzle.is_practice or puzzle.edition is None:
        return {}
    lengths = practice.lengths(puzzle.edition)
    return {
        "practice_url": reverse("practice", args=[puzzle.edition.slug]),
        "lengths": lengths if len(lengths) > 1 else [],
    }


def sign_in_offer(puzzle: Puzzle) -> Offer:
    url = reverse("account_login", query={"next": puzzle.get_absolute_url()})
    return Offer(_("Signed out. Sign in"), url)


def _figures(player: Player, puzzle: Puzzle) -> Figures:
    """Return the player's figures in a daily puzzle's edition, with no query for a newcomer."""
    if not (player.pk and puzzle.date):
        return Figures()
    stats = Stats.objects.filter(player=player, edition=puzzle.edition_id).first()
    return stats.figures if stats else Figures()


def _offer(player: Player, game: Game, figures: Figures, today: date) -> Offer | None:
    edition, shown = game.puzzle.edition, game.puzzle.date
    if edition is None or shown is None:
        return None
    if shown < today:
        return Offer(_("Play today’s puzzle"), edition.get_absolute_url())
    missed = _still_open(game.player_id, edition, shown, figures) if game.player_id else None
    if missed is None:
        is_settled = player.home_edition or game.is_over
        own = None if is_settled else in_own_language(edition, game.puzzle.language_rules.tag)
        return Offer(_("Play in your language"), own.get_absolute_url(), own.slug) if own else None
    text = _("%(date)s is still open") % {"date": formats.date_format(missed, "MONTH_DAY_FORMAT")}
    return Offer(text, reverse("daily", args=[edition.slug, missed]))


def _still_open(player_id: int, edition: Edition, shown: date, figures: Figures) -> date | None:
    """Find an earlier, still open date that the player began or that would extend their streak."""
    now = timezone.now()
    first = calendar.earliest_open(now)
    if first >= shown:
        return None
    games = Game.objects.filter(
        player=player_id, puzzle__edition=edition, puzzle__date__range=(first - calendar.DAY, shown)
    )
    outcomes = dict(games.values_list("puzzle__date", "outcome"))
    in_streak = {day for day, outcome in outcomes.items() if outcome == Outcome.WON}
    in_streak.update(figures.frozen_dates(now))
    for offset in range((shown - first).days):
        earlier = first + calendar.DAY * offset
        extends = earlier not in outcomes and earlier - calendar.DAY in in_streak
        if extends or outcomes.get(earlier) == Outcome.PLAYING:
            return earlier
    return None
