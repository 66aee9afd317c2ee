"""What the result panel shows of a finished game."""

from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import current_player
from games import features
from games.models import Game, Puzzle, Stats
from games.play import display, hub
from games.rules import calendar
from games.stats.badges import earned_by
from games.stats.scoreboard import scoreboard
from games.stats.streak_news import streak_news
from games.web.requests import site_origin, visitor_zone


class NextStep(NamedTuple):
    text: str
    url: str


def panel(request: HttpRequest, game: Game, stats: Stats | None = None) -> dict[str, Any]:
    """Return the context for the result panel in the reply to the last guess.

    Given the `stats` that the guess rebuilt, it does not read them again.
    """
    player, puzzle = current_player(request), game.puzzle
    now, zone = timezone.now(), visitor_zone(request)
    today = calendar.today(now, zone)
    context: dict[str, Any] = {
        "result": display.result(game, player, site_origin(request)),
        "next_step": _likely_step(puzzle, today),
    }
    if puzzle.edition is None:
        return context | {"csrf_token": get_token(request)}
    stats = stats or Stats.objects.of(player.pk, puzzle.edition)
    context |= {"stats": stats, "edition": puzzle.edition, "review_url": display.review_url(game)}
    if puzzle.date:
        seconds = int(calendar.until_tomorrow(now, zone).total_seconds())
        context |= {
            "news": streak_news(game, stats),
            "scoreboard": scoreboard(stats.figures, puzzle.tries, game),
            "is_past": puzzle.date < today,
            "seconds_left": seconds,
            "time_left": f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}",
        }
    return context


def whole_panel(request: HttpRequest, game: Game) -> dict[str, Any]:
    """Return the panel's context with its extras, except those that need the solver."""
    player, context = current_player(request), panel(request, game)
    today = calendar.today(timezone.now(), visitor_zone(request))
    context |= {
        "meanings": display.meanings(game),
        "new_badges": earned_by(game),
        "next_step": _next_step(player, game.puzzle, today),
    }
    for feature in features.installed():
        context |= feature.result_context(player, game)
    if game.puzzle.date:
        context["invitation"] = _invitation(player, context)
    return context


def _likely_step(puzzle: Puzzle, today: date) -> NextStep:
    """Choose the panel's main link from the puzzle alone, which needs no query."""
    if puzzle.edition and puzzle.date is None:
        query = {"length": puzzle.length} if puzzle.length else None
        url = reverse("practice", args=[puzzle.edition.slug], query=query)
        return NextStep(_("Play again"), url)
    if puzzle.edition and puzzle.date and puzzle.date < today:
        return NextStep(_("Play today’s puzzle"), puzzle.edition.get_absolute_url())
    return _more_puzzles()


def _next_step(player: Player, puzzle: Puzzle, today: date) -> NextStep:
    """Choose the panel's main link, knowing what else the player has finished today."""
    if puzzle.edition and puzzle.date is None:
        return _likely_step(puzzle, today)
    if puzzle.date and puzzle.date < today:
        todays = player.games.filter(puzzle__edition=puzzle.edition, puzzle__date=today)
        if not todays.finished().exists():
            return _likely_step(puzzle, today)
    if edition := hub.next_unplayed(player, today, after=puzzle.edition):
        return NextStep(_("Next: %(name)s") % {"name": edition.label}, edition.get_absolute_url())
    return _more_puzzles()


def _more_puzzles() -> NextStep:
    return NextStep(_("More puzzles"), reverse("hub"))


def _invitation(player: Player, context: dict[str, Any]) -> str:
    """Choose the panel's one offer, by the name that `result/extras.html#invitation` tests."""
    dailies = Game.objects.finished().filter(player=player, puzzle__date__isnull=False)
    if dailies[:2].count() == 1 and not player.imported_totals.exists():
        return "import"
    if "offer_template" in context:
        return "feature"
    return "account" if context["scoreboard"].streak and player.user_id is None else ""
