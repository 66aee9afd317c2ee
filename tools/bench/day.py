"""A day's classic puzzle, and words that win it."""

import random
from dataclasses import dataclass
from datetime import date
from typing import Self

from django.utils import timezone

from games import schedule
from games.models import Edition
from games.models.puzzles import CLASSIC
from games.rules.calendar import DAY
from tools.bench.database import connected
from tools.bench.site import Site

ANSWER = "crane"


@dataclass(frozen=True)
class Day:
    date: date
    misses: list[str]
    chance: random.Random

    @classmethod
    def pinned(cls, site: Site, *, days_ago: int = 0) -> Self:
        """The answer and the guesses are the same in every run, so that runs can be compared."""
        day = timezone.localdate() - DAY * days_ago
        with connected(site.database_url):
            edition = Edition.objects.get(slug=CLASSIC)
            schedule.pin(edition, day, [ANSWER])
            misses = sorted(edition.pool().exclude(key=ANSWER).values_list("key", flat=True))
        return cls(day, misses, random.Random(0))

    @property
    def path(self) -> str:
        return f"/play/{CLASSIC}/{self.date}/"

    def words(self, tries: int = 4) -> list[str]:
        """Each player has other misses, so that no cache does better than it would in life."""
        return [*self.chance.sample(self.misses, tries - 1), ANSWER]
