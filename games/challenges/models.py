from typing import ClassVar

from django.db import models

from games.models import Puzzle


class ChallengeManager(models.Manager["Challenge"]):
    def get_queryset(self) -> models.QuerySet["Challenge"]:
        return super().get_queryset().filter(source=Puzzle.Source.CHALLENGE)


class Challenge(Puzzle):
    """A puzzle that one player set for others."""

    objects: ClassVar[ChallengeManager] = ChallengeManager()  # type: ignore[assignment]

    class Meta:
        app_label = "games"
        proxy = True
