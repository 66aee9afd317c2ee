from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.puzzles import Puzzle
from games.rules.referee import Outcome
from games.rules.state import Turn


class GameQuerySet(models.QuerySet["Game"]):
    def finished(self) -> Self:
        return self.exclude(outcome=Outcome.PLAYING)

    def unfinished(self) -> Self:
        return self.filter(outcome=Outcome.PLAYING)

    def of(self, player_id: int | None, puzzle: Puzzle) -> "Game":
        """The player's game of this puzzle: unsaved and empty before their first guess."""
        if player_id is None or puzzle.pk is None:
            return Game(puzzle=puzzle)
        stored = self.filter(player_id=player_id, puzzle_id=puzzle.pk)
        game = next(iter(stored), None) or Game(player_id=player_id)
        game.puzzle = puzzle
        return game


class Game(models.Model):
    """One player's go at one puzzle. It exists from their first guess."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="games")
    turns = models.JSONField(default=list)
    turn_count = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(
        max_length=8,
        choices=[(outcome.value, outcome.value) for outcome in Outcome],
        default=Outcome.PLAYING.value,
    )
    hard_mode = models.BooleanField(default=False)
    on_time = models.BooleanField(default=False, help_text="Finished while its date was open.")
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_game_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    @property
    def played(self) -> list[Turn]:
        return [Turn.restored(turn) for turn in self.turns]

    @property
    def is_over(self) -> bool:
        return self.outcome != Outcome.PLAYING
