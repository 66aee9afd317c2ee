import json
from typing import Any, Self

from django.db import connection, models
from django.utils import timezone

from accounts.models import Player
from games.models.puzzles import Puzzle
from games.rules.referee import Outcome
from games.rules.state import Turn

MAX_NICKNAME_LENGTH = 24
_READ_AT_ONCE = [
    "id",
    "player_id",
    "puzzle_id",
    "turns",
    "turn_count",
    "outcome",
    "hard_mode",
    "on_time",
    "nickname",
]
"""The columns that `Game.load` reads, in the model's order. Django fetches the others on demand."""


def challenges_only(collector: Any, field: Any, games: Any, using: str) -> None:
    """An `on_delete` rule: games protect an edition's puzzle, and are deleted with any other."""
    is_kept = games.filter(puzzle__edition__isnull=False).exists()
    (models.PROTECT if is_kept else models.CASCADE)(collector, field, games, using)


class GameQuerySet(models.QuerySet["Game"]):
    def finished(self) -> Self:
        return self.exclude(outcome=Outcome.PLAYING)

    def unfinished(self) -> Self:
        return self.filter(outcome=Outcome.PLAYING)

    def lasting(self) -> Self:
        """Leave out live rooms' games, which are deleted after a day and so count for nothing."""
        return self.exclude(puzzle__source=Puzzle.Source.ROOM)

    def of(self, player_id: int | None, puzzle: Puzzle) -> "Game":
        """The released name of `Game.load`. It ignores this QuerySet's filters."""
        return Game.load(player_id, puzzle)


class Game(models.Model):
    """One player's attempt at one puzzle. It is stored from their first guess on."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    puzzle = models.ForeignKey(Puzzle, challenges_only, related_name="games")
    turns = models.JSONField(default=list)
    turn_count = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(
        max_length=8,
        choices=[(outcome.value, outcome.value) for outcome in Outcome],
        default=Outcome.PLAYING.value,
    )
    hard_mode = models.BooleanField(default=False)
    on_time = models.BooleanField(default=False, help_text="Finished while its date was open.")
    nickname = models.CharField(
        max_length=MAX_NICKNAME_LENGTH, blank=True, help_text="For whoever set a challenge."
    )
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_game_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    @staticmethod
    def load(player_id: int | None, puzzle: Puzzle) -> "Game":
        """Return the player's game of this puzzle: unsaved and empty before their first guess."""
        if player_id is None or puzzle.pk is None:
            return Game(puzzle=puzzle)
        # In SQL, because every guess does this, and the ORM takes longer than the query.
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT {', '.join(_READ_AT_ONCE)} FROM games_game"
                " WHERE player_id = %s AND puzzle_id = %s",
                [player_id, puzzle.pk],
            )
            row = cursor.fetchone()
        if row is None:
            return Game(player_id=player_id, puzzle=puzzle)
        game = Game.from_db(connection.alias, _READ_AT_ONCE, row)
        game.turns = json.loads(game.turns)
        game.puzzle = puzzle
        return game

    @property
    def history(self) -> list[Turn]:
        return [Turn.restored(turn) for turn in self.turns]

    @property
    def is_over(self) -> bool:
        return self.outcome != Outcome.PLAYING

    def save_turn(self, previous_count: int) -> bool:
        """Store the latest guess with one conditional UPDATE, and return whether it was stored.

        The row must still be this player's, unfinished, and at `previous_count` guesses, so of
        several guesses that race for one turn, exactly one is stored. It is in SQL because nearly
        every guess runs it, and the ORM would cost more than the query.
        """
        finished_at = connection.ops.adapt_datetimefield_value(
            self.finished_at if self.is_over else None
        )
        new: list[Any] = [
            json.dumps(self.turns),
            self.turn_count,
            self.outcome,
            self.on_time,
            finished_at,
        ]
        with connection.cursor() as cursor:
            cursor.execute(
                "UPDATE games_game"
                " SET turns = %s, turn_count = %s, outcome = %s, on_time = %s, finished_at = %s"
                " WHERE id = %s AND player_id = %s AND turn_count = %s AND outcome = %s",
                [*new, self.pk, self.player_id, previous_count, Outcome.PLAYING.value],
            )
            return bool(cursor.rowcount)
