"""Lets a feature play a puzzle on the usual board, at an address and for a player of its own."""

from typing import Any

from accounts.models import Player
from accounts.players import current_player
from games import play
from games.models import Game, Puzzle, Stats
from games.play.guessing import with_given_letter
from games.web.requests import Request


class Venue:
    """Where a puzzle is played, and by whom.

    A feature subclasses this, decides who may play, and calls `game.show_at` or `game.guess_at`.
    The templates get `game`, as `display.visible_game` gives it, and the two contexts below.
    """

    page_template = "play/page.html"
    """The whole page. Extend it to add styles, or to put something beside the board."""
    game_template = "play/game.html"
    """What an htmx request gets instead of the whole page."""
    heading_template: str
    """The heading above the board, like play/heading.html."""
    result_template: str
    """What the result panel holds. It needs an element with the id `verdict`."""
    takes_reports = False
    """Whether a refused word can be reported, by a POST with `report`."""

    def __init__(self, request: Request, puzzle: Puzzle, player_id: int | None) -> None:
        self.request, self.puzzle, self.player_id = request, puzzle, player_id

    def url(self) -> str:
        """Return the address that shows the board and takes its guesses."""
        raise NotImplementedError

    def title(self) -> str:
        raise NotImplementedError

    def game(self) -> Game:
        return Game.load(self.player_id, self.puzzle)

    def reader(self) -> Player:
        """Return the player whose choice of small letters the board follows."""
        return current_player(self.request)

    def completed(self, typed: str) -> str:
        """Return the guess with any letters that the board shows and the player left out."""
        return with_given_letter(self.puzzle, typed)

    def submit(self, typed: str, turn: int, seen: str | None) -> play.Move:
        return play.submit(
            self.player_id, self.puzzle, typed, turn=turn, seen=seen, enrol=self.enrol
        )

    def enrol(self) -> Player:
        """Return the player to store a new game under. This one has hard mode off."""
        return Player(pk=self.player_id)

    def has_lost_player(self) -> bool:
        """Whether a stale guess should be told that the browser is signed out."""
        return False

    def stamp(self, game: Game) -> str:
        """Return a value that changes when the page does, apart from its rows.

        An open tab sends it back to ask whether it is out of date.
        """
        return ""

    def context(self, game: Game) -> dict[str, Any]:
        """Return more context for the page and its heading. A guess's reply does not use it."""
        return {}

    def result(self, game: Game, stats: Stats | None = None) -> dict[str, Any]:
        """Return the context for the result panel, which may be rendered with no request.

        It needs `result`, from `display.short_result`, and `next_step`, a `result_panel.NextStep`.
        """
        raise NotImplementedError
