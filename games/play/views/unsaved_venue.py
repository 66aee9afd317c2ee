"""A venue that stores no game, and does not start its puzzle. The guesses stay in the session."""

from typing import Any

from django.utils.crypto import salted_hmac

from accounts import limits
from games import play
from games.models import Game, Puzzle
from games.play.guessing import fingerprint, guess_unsaved
from games.play.views.venue import Venue
from games.rules import referee
from games.web.requests import Request


class UnsavedVenue(Venue):
    session_key: str

    def __init__(self, request: Request, puzzle: Puzzle, player_id: int | None) -> None:
        super().__init__(request, puzzle, player_id)
        # An edit to the puzzle's words or rules starts its board again.
        keys = [answer.key for answer in puzzle.deal.answers]
        dealt = repr((puzzle.pk, keys, fingerprint(Game(puzzle=puzzle), 0)))
        board = salted_hmac(__name__, dealt, algorithm="sha256").hexdigest()
        kept = request.session.get(self.session_key, {})
        self.kept: dict[str, Any] = kept if kept.get("board") == board else {"board": board}

    def game(self) -> Game:
        turns = self.kept.get("turns", [])
        game = Game(puzzle=self.puzzle, turns=turns, turn_count=len(turns))
        game.outcome = referee.outcome(self.puzzle.deal, game.history).value
        return game

    def submit(self, typed: str, turn: int, seen: str | None) -> play.Move:
        if self.player_id:
            limits.GUESSES.spend(self.player_id)
        game = self.game()
        if seen is not None and seen != fingerprint(game, turn):
            raise play.StaleTurn(game)
        move = guess_unsaved(game, typed, turn=turn)
        self.keep(turns=game.turns)
        return move

    def keep(self, **changes: object) -> None:
        self.request.session[self.session_key] = self.kept = self.kept | changes
