from typing import Any

from django.db import models

from games.models.puzzles import Puzzle
from games.models.words import Word, WordList, WordListQuerySet
from games.rules.keyboards import default_rows


class Language(models.Model):
    """A language that was added in the admin. The game reads it through `games.languages`."""

    class Direction(models.TextChoices):
        LTR = "ltr", "Left to right"
        RTL = "rtl", "Right to left"

    code = models.CharField(max_length=16, unique=True)
    name = models.CharField(max_length=60)
    letters = models.TextField(max_length=1000)
    keyboard = models.TextField(max_length=1000, blank=True)
    folds = models.TextField("typed alike", max_length=1000, blank=True)
    capitals = models.TextField("unusual capitals", max_length=1000, blank=True)
    direction = models.CharField(max_length=3, choices=Direction, default=Direction.LTR)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def as_toml_fields(self) -> dict[str, Any]:
        """Return what a `language.toml` would say of this language."""
        letters = self.letters.split()
        return {
            "name": self.name,
            "letters": letters,
            "keyboard": _rows(self.keyboard) or default_rows(letters, self.direction),
            "folds": {letter: forms for letter, *forms in _rows(self.folds)},
            "capitals": {row[0]: row[1] for row in _rows(self.capitals)},
            "direction": self.direction,
        }

    def lists(self) -> WordListQuerySet:
        return WordList.objects.filter(language=self.code)

    def has_words(self) -> bool:
        """Whether anything is stored in its letters. A puzzle has its own copy of its words."""
        return (
            Word.objects.filter(word_list__in=self.lists()).exists()
            or Puzzle.objects.filter(language=self.code).exists()
        )


def _rows(text: str) -> list[list[str]]:
    return [line.split() for line in text.splitlines()]
