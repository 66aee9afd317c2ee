from dataclasses import fields
from datetime import date

from django.db import models

from accounts.models import Player
from games.models.puzzles import Edition
from games.rules.streaks import Figures
from games.rules.totals import Totals


class StatsQuerySet(models.QuerySet["Stats"]):
    def of(self, player_id: int | None, edition: Edition) -> "Stats":
        """Return the player's stats in this edition: unsaved zeros until they finish a game."""
        if player_id is None:
            return Stats(edition=edition)
        stored = self.filter(player_id=player_id, edition=edition)
        return next(iter(stored), None) or Stats(player_id=player_id, edition=edition)


class Stats(models.Model):
    """A player's figures in one edition. Always rebuilt by `games.stats`, never incremented."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="stats", db_index=False)
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="+")
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    distribution = models.JSONField(default=dict, help_text="Wins, by the tries they took.")
    best_streak = models.PositiveIntegerField(default=0)
    last_date = models.DateField(null=True, blank=True)
    last_run = models.PositiveIntegerField(default=0, help_text="The wins ending on last_date.")
    # `Figures` says what each of these holds.
    freezes = models.PositiveSmallIntegerField(default=0)
    frozen = models.JSONField(default=list, blank=True)
    can_freeze = models.BooleanField(default=False)
    run_wins = models.PositiveIntegerField(default=0)
    earlier_best = models.PositiveIntegerField(default=0)
    previous_date = models.DateField(null=True, blank=True)
    ended_run = models.PositiveIntegerField(default=0)
    earned_freeze = models.BooleanField(default=False)
    archive_played = models.PositiveIntegerField(default=0)
    archive_won = models.PositiveIntegerField(default=0)
    practice_played = models.PositiveIntegerField(default=0)
    practice_won = models.PositiveIntegerField(default=0)

    objects = StatsQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "stats"
        constraints = [
            models.UniqueConstraint(fields=["player", "edition"], name="one_stats_an_edition")
        ]

    def __str__(self) -> str:
        return f"Stats {self.pk}"

    @property
    def figures(self) -> Figures:
        values = {field.name: getattr(self, field.name) for field in fields(Figures)}
        values["distribution"] = _by_tries(self.distribution)
        values["frozen"] = tuple(map(date.fromisoformat, self.frozen))
        return Figures(**values)


class ImportedTotals(models.Model):
    """A player's totals from another game, stored apart from `Stats` so that they can be undone."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="imported_totals", db_index=False
    )
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    distribution = models.JSONField()
    streak = models.PositiveIntegerField()
    best_streak = models.PositiveIntegerField()
    last_date = models.DateField()

    class Meta:
        verbose_name_plural = "imported totals"
        constraints = [
            models.UniqueConstraint(fields=["player", "edition"], name="one_import_an_edition")
        ]

    def __str__(self) -> str:
        return f"Imported totals {self.pk}"

    @property
    def totals(self) -> Totals:
        distribution = _by_tries(self.distribution)
        return Totals(
            self.played, self.won, distribution, self.streak, self.best_streak, self.last_date
        )


def _by_tries(stored: dict[str, int]) -> dict[int, int]:
    """Turn a stored distribution's keys back into numbers, since JSON makes them strings."""
    return {int(tries): wins for tries, wins in stored.items()}
