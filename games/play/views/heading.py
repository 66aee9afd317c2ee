"""What the heading above a board says of its game."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from accounts.players import current_player
from games.helper.boards import helper_url
from games.models import Game
from games.play import hard_mode
from games.rules import calendar
from games.web.requests import visitor_zone


def context(request: HttpRequest, game: Game) -> dict[str, Any]:
    day, today = game.puzzle.date, calendar.today(timezone.now(), visitor_zone(request))
    return {
        "other_date": day if day != today else None,
        "hard": hard_mode.status(current_player(request), game),
        "helper_url": helper_url(game.puzzle),
    }
