"""What the result panel shows of a finished game."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import current_player
from games.features import Finish
from games.models import Game, Puzzle, Stats
from games.play import display, hub
from games.play.views import result_line
from games.rules import calendar
from games.rules.badges import Played
from games.stats import badges
from games.stats.scoreboard import scoreboard
from games.stats.streak_news import streak_news
from games.web.requests import Request, site_origin, visitor_zone


class NextStep(NamedTuple):
    text: str
    url: str


def panel(request: Request, game: Game, stats: Stats | None = None) -> dict[str, Any]:
    """Return the result panel's context: everything but skill and luck, which need the solver.

    Given the `stats` that the last guess rebuilt, it does not read them again.
    """
    player, puzzle = current_player(request), game.puzzle
    now, zone = timezone.now(), visitor_zone(request)
    today, history = calendar.today(now, zone), badges.history(game.player_id)
    context: dict[str, Any] = {
        "result": display.result(game, player, site_origin(request)),
        "meanings": display.meanings(game),
        "next_step": _next_step(player, puzzle, today, history.values()),
    }
    if puzzle.edition is None:
        return context | {"csrf_token": get_token(request)}
    stats = stats or Stats.objects.of(player.pk, puzzle.edition)
    news = streak_news(game, stats)
    finish = Finish(request, game, puzzle.edition, stats, history, is_today=puzzle.date == today)
    context |= {
        "stats": stats,
        "edition": puzzle.edition,
        "review_url": display.review_url(game),
        "news": news,
        "line": None if news else result_line.choose(finish),
    }
    if puzzle.date:
        seconds = int(calendar.until_tomorrow(now, zone).total_seconds())
        context |= {
            "scoreboard": scoreboard(stats.figures, puzzle.tries, game),
            "is_past": puzzle.date < today,
            "seconds_left": seconds,
            "time_left": f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}",
        }
    return context


def _next_step(
    player: Player, puzzle: Puzzle, today: date, finished: Collection[Played]
) -> NextStep:
    """Choose where the panel leads, knowing what else the player has finished."""
    own = puzzle.edition
    if own and puzzle.date is None:
        query = {"length": puzzle.length} if puzzle.length else None
        return NextStep(_("Play again"), reverse("practice", args=[own.slug], query=query))
    done_today = {game.edition for game in finished if game.day == today}
    if own and puzzle.date and puzzle.date < today and own.pk not in done_today:
        return NextStep(_("Play today’s puzzle"), own.get_absolute_url())
    if edition := hub.next_unplayed(player, today, finished, after=own):
        return NextStep(_("Next: %(name)s") % {"name": edition.label}, edition.get_absolute_url())
    return NextStep(_("More puzzles"), reverse("hub"))
