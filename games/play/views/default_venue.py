"""The usual venue: a puzzle at its own address, played by the browser's own player."""

from typing import Any

from accounts.models import Player
from accounts.players import current_player, is_left_signed_out, player_id, was_merged
from games import play
from games.models import Game, Puzzle, Stats
from games.play import display, hard_mode
from games.play.views import context, heading, result_panel
from games.play.views.venue import Venue
from games.web.players import enrol
from games.web.requests import Request, named_zone


class DefaultVenue(Venue):
    game_template = "play/replies/whole_game.html"
    heading_template = "play/heading.html"
    result_template = "play/result/usual.html"
    takes_reports = True

    def __init__(self, request: Request, puzzle: Puzzle) -> None:
        # For speed, a guess does not load its player.
        player = player_id(request) if "guess" in request.POST else current_player(request).pk
        super().__init__(request, puzzle, player)

    def url(self) -> str:
        return self.puzzle.get_absolute_url()

    def title(self) -> str:
        return display.title(self.puzzle)

    def submit(self, typed: str, turn: int, seen: str | None) -> play.Move:
        sent_as = self.player_id
        try:
            return super().submit(typed, turn, seen)
        except play.StaleTurn:
            if not was_merged(self.request, sent_as):
                raise
        self.player_id = player_id(self.request)
        return super().submit(typed, turn, seen)

    def enrol(self) -> Player:
        player = enrol(self.request, named_zone(self.request))
        self.player_id = player.pk
        return player

    def has_lost_player(self) -> bool:
        return not current_player(self.request).pk and is_left_signed_out(self.request)

    def stamp(self, game: Game) -> str:
        """Add the game's own hard mode, which can end while the player's setting stays on."""
        is_hard = hard_mode.status(current_player(self.request), game).is_hard
        return context.stamp(self.request) + ("h" if is_hard else "")

    def context(self, game: Game) -> dict[str, Any]:
        return {
            **context.day(self.request, game),
            **heading.context(self.request, game),
            **context.practice_links(game.puzzle),
            **({} if self.request.htmx else context.help_dialog(self.request, game)),
        }

    def result(self, game: Game, stats: Stats | None = None) -> dict[str, Any]:
        return result_panel.panel(self.request, game, stats)
