"""A teacher's own words, and the pupils who play them.

A "go" is one pupil's game of one word, and a pupil who misses a word may have a second go. Each
word is therefore two puzzles. Each pupil has a Player row that plays nothing else, so a pupil's
results are ordinary games. A word is "begun" once it has a game or a hint.
"""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.languages import language_choices
from games.models.codes import new_code
from games.models.games import MAX_NICKNAME_LENGTH, Game
from games.models.puzzles import MAX_TRIES, Puzzle
from games.models.words import LanguageField
from games.rules.state import Entry

MIN_LENGTH, MAX_LENGTH = 2, 16
MAX_WORDS = 200
MAX_PUPILS = 200
PIN_LENGTH = 4


def with_their_players(collector: Any, field: Any, pupils: Any, using: str) -> None:
    """An `on_delete` handler that deletes a set's pupils by deleting their players."""
    _cascade_through(collector, Player.objects.filter(pupil__in=pupils))


def with_their_puzzles(collector: Any, field: Any, words: Any, using: str) -> None:
    """An `on_delete` handler that deletes a set's words by deleting their puzzles."""
    _cascade_through(collector, puzzles_of(words))


def _cascade_through(collector: Any, owners: models.QuerySet[Any]) -> None:
    collector.collect(owners, fail_on_restricted=False)


def puzzles_of(words: "models.QuerySet[SetWord]") -> models.QuerySet[Puzzle]:
    """Select the words' puzzles, for both the first and the second go."""
    return Puzzle.objects.filter(
        models.Q(pk__in=words.values("puzzle")) | models.Q(pk__in=words.values("second_puzzle"))
    )


class WordSet(models.Model):
    """A teacher's list of words. Change it with `games.sets.editing`, which updates its puzzles."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="word_sets")
    name = models.CharField(max_length=60)
    language = LanguageField(max_length=16, choices=language_choices)
    code = models.CharField(
        max_length=24, unique=True, default=new_code, help_text="In the owner's addresses."
    )
    invite_code = models.CharField(max_length=24, unique=True, default=new_code)
    short_code = models.CharField(max_length=8, unique=True, help_text="Typed at /join/.")
    tries = models.PositiveSmallIntegerField(
        default=6, validators=[MinValueValidator(1), MaxValueValidator(MAX_TRIES)]
    )
    is_shuffled = models.BooleanField(default=False)
    first_letter_given = models.BooleanField(default=False)
    any_spelling = models.BooleanField(default=True)
    is_closed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Return the address of the owner's page. Pupils use `get_invite_url`."""
        return reverse("set", args=[self.code])

    def get_invite_url(self) -> str:
        return reverse("set_invite", args=[self.invite_code])

    def current_words(self) -> "models.QuerySet[SetWord]":
        """Select the words that have not been removed, in the owner's order."""
        return self.words.filter(is_removed=False).select_related("puzzle")

    def entries(self) -> list[Entry]:
        return [word.entry for word in self.current_words()]

    def games(self) -> models.QuerySet[Game]:
        return Game.objects.filter(player__pupil__word_set=self)

    def hints(self) -> "models.QuerySet[Hint]":
        return Hint.objects.filter(pupil__word_set=self)


class SetWord(models.Model):
    """One word of a set. Its key never changes: other letters make another word."""

    word_set = models.ForeignKey(WordSet, with_their_puzzles, related_name="words")
    position = models.PositiveSmallIntegerField()
    puzzle = models.OneToOneField(Puzzle, models.CASCADE, related_name="+")
    second_puzzle = models.OneToOneField(
        Puzzle, models.CASCADE, related_name="+", help_text="For a second go, after a miss."
    )
    is_removed = models.BooleanField(
        default=False, help_text="Taken out once begun, and kept for those who had begun it."
    )

    class Meta:
        app_label = "games"
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.entry.text

    @property
    def entry(self) -> Entry:
        return self.puzzle.deal.answers[0]


class Pupil(models.Model):
    """A child in one set, known by a name and a PIN.

    Its `player` is made for it: it is not the browser's guest, and has no account.
    """

    word_set = models.ForeignKey(WordSet, with_their_players, related_name="pupils")
    player = models.OneToOneField(Player, models.CASCADE, related_name="pupil")
    name = models.CharField(max_length=MAX_NICKNAME_LENGTH)
    number = models.PositiveSmallIntegerField(default=1, help_text="2 for the second Sam.")
    pin = models.CharField(max_length=PIN_LENGTH)
    wrong_pins = models.PositiveSmallIntegerField(default=0)
    locked_until = models.DateTimeField(null=True, blank=True)
    has_second_go = models.BooleanField(default=False, help_text="They have asked for it.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["word_set", "pin"], name="one_pupil_a_pin")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """The name to show, with a number if another pupil had it first: "Sam 2"."""
        return self.name if self.number == 1 else f"{self.name} {self.number}"

    @property
    def is_locked(self) -> bool:
        return self.locked_until is not None and self.locked_until > timezone.now()


class Hint(models.Model):
    """A letter that a pupil was given. It points at the puzzle, as there may be no game yet."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="hints", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="hints")
    position = models.PositiveSmallIntegerField(help_text="The letter's, from 0.")
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "games"
        constraints = [
            models.UniqueConstraint(fields=["pupil", "puzzle", "position"], name="a_hint_once")
        ]

    def __str__(self) -> str:
        return f"Hint {self.pk}"
