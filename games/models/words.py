from collections.abc import Collection, Iterable
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction

from games.languages import language_choices, languages
from games.rules.alphabet import Alphabet
from games.rules.state import Entry

MAX_WORD_LENGTH = 64
MAX_CLUE_LENGTH = 200
MAX_DEFINITION_LENGTH = 300
MAX_FREQUENCY = 9
"""The top of the Zipf scale."""


class LanguageField(models.CharField):  # type: ignore[type-arg]
    """A language's code. Its choices are partly in the database, which checks must not need."""

    def check(self, **kwargs: Any) -> list[Any]:
        return []

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.CharField", args, kwargs


class WordListQuerySet(models.QuerySet["WordList"]):
    def dictionaries(self) -> Self:
        """Keep each language's main list, which supplies the guesses for challenges and sets."""
        others = [code for code, each in languages().in_folders.items() if each.tag != code]
        return self.filter(language=models.F("slug")).exclude(slug__in=others).order_by("pk")

    def bump_version(self) -> None:
        """Mark the lists as changed, so that every worker reloads its cached copy."""
        self.update(version=models.F("version") + 1)


class WordList(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    language = LanguageField(max_length=16, choices=language_choices)
    is_public = models.BooleanField(
        "public", default=False, help_text="Anyone may see which words can be answers."
    )
    is_dictionary = models.BooleanField(
        "a full dictionary",
        default=False,
        help_text="It has every word a player might try. "
        "Where no dictionary has words of a length, any letters are a guess.",
    )
    dictionary_lengths = models.JSONField(
        default=list,
        editable=False,
        help_text="For a bundled list: a word added at another length makes no dictionary there.",
    )
    also_accepts = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Another list whose words count as guesses too.",
    )
    version = models.PositiveBigIntegerField(default=0, editable=False)

    objects = WordListQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            super().save(*args, **kwargs)
        else:
            # Writing back the version that was read could undo another writer's bump.
            self.version = models.F("version") + 1
            super().save(*args, **kwargs)
            self.refresh_from_db(fields=["version"])

    def is_dictionary_at(self, length: int) -> bool:
        return not self.dictionary_lengths or length in self.dictionary_lengths

    @property
    def alphabet(self) -> Alphabet:
        return languages()[self.language].alphabet


class Role(models.TextChoices):
    ANSWER = "answer"
    GUESS = "guess"
    BLOCKED = "blocked"


class WordQuerySet(models.QuerySet["Word"]):
    """Words. Every write, even in bulk, bumps the version of the lists that it touches."""

    def answers(self) -> Self:
        return self.filter(role=Role.ANSWER, stands_for="")

    def by_length(self) -> dict[int, int]:
        return dict(self.order_by().values_list("length").annotate(models.Count("length")))

    def entries(self, keys: Collection[str]) -> list[Entry]:
        """Return the entry for each of `keys` that is among these words, in the order given."""
        rows = self.filter(key__in=keys).values_list(*Entry._fields)
        found = {row[0]: Entry(*row) for row in rows}
        return [found[key] for key in keys if key in found]

    @transaction.atomic
    def update(self, **changes: Any) -> int:
        self._lists().bump_version()
        return super().update(**{"edited": True} | changes)

    @transaction.atomic
    def bulk_create(self, objs: Iterable["Word"], *args: Any, **kwargs: Any) -> list["Word"]:
        words = list(objs)
        WordList.objects.filter(pk__in={word.word_list_id for word in words}).bump_version()
        return super().bulk_create(words, *args, **kwargs)

    @transaction.atomic
    def delete(self, *, remember: bool = True) -> tuple[int, dict[str, int]]:
        self._lists().bump_version()
        if remember:
            removed = self.values_list("word_list", "key")
            RemovedWord.objects.bulk_create(
                [RemovedWord(word_list_id=list_id, key=key) for list_id, key in removed],
                batch_size=2000,
                ignore_conflicts=True,
            )
        return super().delete()

    def _lists(self) -> WordListQuerySet:
        return WordList.objects.filter(pk__in=self.order_by().values("word_list"))


class Word(models.Model):
    word_list = models.ForeignKey(
        WordList, models.CASCADE, related_name="words", verbose_name="list", db_index=False
    )
    key = models.CharField(max_length=MAX_WORD_LENGTH, editable=False)
    text = models.CharField("word", max_length=MAX_WORD_LENGTH)
    length = models.PositiveSmallIntegerField(editable=False)
    role = models.CharField(max_length=8, choices=Role, default=Role.ANSWER)
    frequency = models.FloatField(
        default=0, help_text="On the Zipf scale: 3 is once in a million words, 6 once in 1,000."
    )
    clue = models.CharField(max_length=MAX_CLUE_LENGTH, blank=True)
    definition = models.CharField(
        max_length=MAX_DEFINITION_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="Shown once the game is over. A clue is shown while it is played.",
    )
    is_suggested = models.BooleanField(
        "may be suggested",
        default=True,
        db_default=True,
        help_text="By the helper and the review. Off for rude words.",
    )
    latitude = models.FloatField(
        null=True,
        blank=True,
        validators=[MinValueValidator(-90), MaxValueValidator(90)],
        help_text="With a longitude, this makes the word a place.",
    )
    longitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-180), MaxValueValidator(180)]
    )
    stands_for = models.CharField(
        "another name for",
        max_length=MAX_WORD_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="Guessing this word plays that one.",
    )
    edited = models.BooleanField(
        default=True, editable=False, help_text="Upgrades of a bundled list leave it alone."
    )

    objects = WordQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word_list", "key"], name="one_word_a_key")]
        indexes = [models.Index(fields=["word_list", "length", "role"], name="word_pool")]

    def __str__(self) -> str:
        return self.text

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        alphabet = self.word_list.alphabet.for_phrases
        self.key = alphabet.fold(self.text)
        self.length = len(self.key)
        self.stands_for = alphabet.fold(alphabet.written(self.stands_for))
        self.edited = True
        WordList.objects.filter(pk=self.word_list_id).bump_version()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        return Word.objects.filter(pk=self.pk).delete()


class RemovedWord(models.Model):
    """A word that an admin deleted, so that no upgrade of its list brings it back."""

    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="removed", db_index=False)
    key = models.CharField(max_length=MAX_WORD_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word_list", "key"], name="removed_once")]

    def __str__(self) -> str:
        return self.word_list.alphabet.written(self.key)


class Seed(models.Model):
    """A record of something that `prepare` has loaded, so that it never overwrites later edits."""

    name = models.CharField(max_length=100, primary_key=True)
    checksum = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.name
