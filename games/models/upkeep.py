from django.db import models
from django.utils import timezone

from games.models.words import MAX_WORD_LENGTH, WordList


class Report(models.Model):
    """A refused guess that players have reported as a real word."""

    word_list = models.ForeignKey(WordList, models.CASCADE, verbose_name="list", db_index=False)
    key = models.CharField("word", max_length=MAX_WORD_LENGTH)
    count = models.PositiveIntegerField("reports", default=0)
    last_at = models.DateTimeField("last reported", default=timezone.now)

    class Meta:
        verbose_name = "reported word"
        ordering = ["-count", "key"]
        constraints = [models.UniqueConstraint(fields=["word_list", "key"], name="reported_once")]

    def __str__(self) -> str:
        return self.word_list.alphabet.written(self.key)


class Chore(models.Model):
    """When a background job last ran, so that the admin can be warned if it stops."""

    name = models.CharField(max_length=32, primary_key=True)
    done_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
