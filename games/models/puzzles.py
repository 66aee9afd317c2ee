import datetime as dt
from collections.abc import Sequence
from functools import cached_property
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import Player
from games import cache
from games.languages import Language, languages
from games.models.site import Site, current_site
from games.models.words import MAX_CLUE_LENGTH, MAX_DEFINITION_LENGTH, Word, WordList, WordQuerySet
from games.rules import calendar
from games.rules.alphabet import Alphabet
from games.rules.modes import MODES
from games.rules.phrases import Shape
from games.rules.state import Deal, Entry

CLASSIC = "classic"
MIN_LENGTH, MAX_LENGTH = 3, 16
MAX_TRIES = 15
TRANSLATED_NAMES = {
    gettext_noop("Classic"),
    gettext_noop("Duo"),
    gettext_noop("Quad"),
    gettext_noop("Adversary"),
    gettext_noop("Long"),
    gettext_noop("Places"),
}
KINDS = {mode + variant for mode in MODES for variant in ("", "-boards", "-given")}
"""Every value that `Ruleset.kind` can have."""
PLANNED_TEXTS = ("clue", "note", "link")
"""The fields that an editor writes for a day, beside its words."""
_WEB_ADDRESS = URLValidator(
    ["http", "https"],
    message="The link must be a web address that begins with https:// or http://.",
)
_LENGTHS = [MinValueValidator(MIN_LENGTH), MaxValueValidator(MAX_LENGTH)]


def mode_choices() -> list[tuple[str, str]]:
    return [(name, name.capitalize()) for name in MODES]


def earliest_open_date() -> dt.date:
    """Return the oldest date that is still open, so that a new edition works in every zone."""
    return calendar.earliest_open(timezone.now())


class Ruleset(models.Model):
    """The rules that an edition sets, and that each of its puzzles keeps a copy of."""

    word_list = models.ForeignKey(WordList, models.PROTECT, related_name="%(class)ss")
    mode = models.CharField(max_length=16, choices=mode_choices, default="letters")
    boards = models.PositiveSmallIntegerField(default=1, choices=[(1, "1"), (2, "2"), (4, "4")])
    tries = models.PositiveSmallIntegerField(
        default=6, validators=[MinValueValidator(1), MaxValueValidator(MAX_TRIES)]
    )
    first_letter_given = models.BooleanField(default=False)
    show_clue = models.BooleanField(
        "show the clue", default=True, help_text="Above the board, for a word that has one."
    )

    class Meta:
        abstract = True

    @property
    def kind(self) -> str:
        """A name for rules that share one help text, as Duo and Quad do."""
        if self.boards > 1:
            return f"{self.mode}-boards"
        return f"{self.mode}-given" if self.first_letter_given else self.mode

    def puzzle_fields(self, answers: Sequence[Entry]) -> dict[str, object]:
        """Return the field values for a puzzle with these rules and these answers."""
        return {field.attname: getattr(self, field.attname) for field in Ruleset._meta.fields} | {
            "language": self.word_list.language,
            "length": MODES[self.mode].board_length(answers),
            "answers": [answer.stored() for answer in answers],
        }


class EditionQuerySet(models.QuerySet["Edition"]):
    def not_hidden(self) -> Self:
        """Leave out the bundled editions, if the site shows only its own."""
        is_only_own = models.Exists(Site.objects.filter(only_own_editions=True))
        return self.filter(models.Q(is_bundled=False) | ~is_only_own)

    def offered(self) -> Self:
        """Keep the editions that a page may lead to. A hidden one still plays at its address."""
        return self.not_hidden().filter(is_active=True)

    def with_a_word(self, day: dt.date) -> Self:
        """Keep the editions that have a puzzle for this day, or an answer to make one from."""
        return self.exclude(pk__in=_without_a_word(day))

    def known_to(self, player_id: int | None) -> Self:
        """Keep the offered editions that are listed, or that this player has played."""
        known = models.Q(is_listed=True)
        if player_id:
            played = Puzzle.objects.filter(games__player=player_id, edition=models.OuterRef("pk"))
            known |= models.Q(models.Exists(played))
        return self.offered().filter(known)


class Edition(Ruleset):
    """A series of daily puzzles, such as Classic. A player has a streak in each."""

    slug = models.SlugField(
        "address", unique=True, help_text="The end of its link. Leave it empty to use the name."
    )
    name = models.CharField(max_length=60)
    min_length = models.PositiveSmallIntegerField(
        "shortest word", default=MIN_LENGTH, validators=_LENGTHS
    )
    max_length = models.PositiveSmallIntegerField(
        "longest word", default=MAX_LENGTH, validators=_LENGTHS
    )
    first_date = models.DateField(default=earliest_open_date)
    is_listed = models.BooleanField(
        "listed", default=False, help_text="Shown to everyone. Otherwise it is reached by its link."
    )
    has_helper = models.BooleanField(
        "offer the helper",
        default=True,
        help_text="Only for a public list. To hide it, turn it off in every edition of that list.",
    )
    is_active = models.BooleanField("active", default=True)
    is_bundled = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="It came with Soldle."
    )
    freezes_from = models.DateField(
        null=True,
        editable=False,
        help_text="In an edition that is older than streak freezes, the first date they cover.",
    )

    objects = EditionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("today", args=[self.slug])

    @property
    def label(self) -> str:
        """Its name in the player's language, if it is one of the bundled names."""
        return gettext(self.name) if self.name in TRANSLATED_NAMES else self.name

    @property
    def is_offered(self) -> bool:
        """Whether a page may lead to it, as in `EditionQuerySet.offered`."""
        return self.is_active and not (self.is_bundled and current_site().only_own_editions)

    @property
    def lengths(self) -> str:
        shortest, longest = self.min_length, self.max_length
        return str(shortest) if shortest == longest else f"{shortest} to {longest}"

    @property
    def needs(self) -> str:
        """Say what an answer needs in order to be dealt, such as "5 letters"."""
        return MODES[self.mode].needs(self.lengths)

    def is_played(self) -> bool:
        """Whether anyone has guessed on it. If so, it can't be deleted or change slug or start."""
        return self.puzzles.filter(is_started=True).exists()

    def practice_code(self, shown: str) -> str:
        """Return a practice puzzle's stored code, given the shorter one that its URL shows."""
        return f"{self.pk}-{shown}"

    def pool(self) -> WordQuerySet:
        """Return the words that this edition can deal as answers."""
        return Word.objects.answers().filter(
            word_list=self.word_list_id,
            **MODES[self.mode].pool_filter(self.min_length, self.max_length),
        )


@cache.cached(size=4)
def _without_a_word(day: dt.date) -> list[int]:
    """Ask edition by edition: as one query with subqueries, this took PostgreSQL a second."""
    undealt = Edition.objects.filter(is_active=True).exclude(puzzles__date=day)
    return [edition.pk for edition in undealt if not edition.pool().exists()]


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def daily(self) -> Self:
        return self.filter(source=Puzzle.Source.DAILY)

    def without_texts(self) -> Self:
        """Keep the days for which no editor has written a clue, a note or a link."""
        return self.filter(**dict.fromkeys(PLANNED_TEXTS, ""))


class Puzzle(Ruleset):
    """The answers to be found. It keeps a copy of them and of its rules, safe from later edits."""

    class Source(models.TextChoices):
        DAILY = "daily"
        PRACTICE = "practice"
        CHALLENGE = "challenge"
        SET = "set"
        ROOM = "room"

    source = models.CharField(max_length=10, choices=Source, default=Source.DAILY)
    edition = models.ForeignKey(
        Edition, models.CASCADE, null=True, blank=True, related_name="puzzles", db_index=False
    )
    date = models.DateField(null=True, blank=True)
    code = models.CharField(max_length=40, null=True, blank=True, unique=True)
    setter = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="challenges"
    )
    language = models.CharField(max_length=16)
    length = models.PositiveSmallIntegerField()
    answers = models.JSONField()
    pool_size = models.PositiveIntegerField(default=0, help_text="What it was drawn from.")
    any_spelling = models.BooleanField(
        default=False, db_default=False, help_text="A guess need not be in the list."
    )
    is_pinned = models.BooleanField(default=False)
    is_started = models.BooleanField(
        default=False, help_text="Someone has guessed on it, so it never changes again."
    )
    # An editor writes these three for a pinned word. If a random word replaces that one, they are
    # kept for the editor, but no player sees them.
    clue = models.CharField(max_length=MAX_CLUE_LENGTH, blank=True, default="", db_default="")
    note = models.CharField(max_length=MAX_DEFINITION_LENGTH, blank=True, default="", db_default="")
    link = models.CharField(
        max_length=500, blank=True, default="", db_default="", validators=[_WEB_ADDRESS]
    )

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "date"], name="one_daily_a_date")]

    def __str__(self) -> str:
        return f"{self.edition or self.source} {self.date or self.code}"

    def get_absolute_url(self) -> str:
        if self.setter_id:
            return reverse("challenge", args=[self.code])
        if self.edition is None:
            raise ValueError(f"A {self.source}'s puzzle is played at its venue's address.")
        if self.code:
            shown = self.code.removeprefix(self.edition.practice_code(""))
            return reverse("practice", args=[self.edition.slug, shown])
        return reverse("daily", args=[self.edition.slug, self.date])

    @cached_property
    def deal(self) -> Deal:
        answers = tuple(Entry(*answer) for answer in self.answers)
        given = answers[0].key[0] if self.first_letter_given else ""
        shapes = self._shapes(answers)
        return Deal(self.mode, self.length, self.boards, self.tries, answers, given, shapes)

    def _shapes(self, answers: Sequence[Entry]) -> tuple[Shape, ...]:
        texts = [answer.text for answer in answers if answer.text != answer.key]
        if not (self.length and texts):
            return ()
        alphabet = self.language_rules.alphabet
        if not any(map(alphabet.is_phrase, texts)):
            return ()
        if len(answers) > self.boards:  # the adversary has chosen no answer, and so no shape
            return ({},)
        return tuple(alphabet.separators(answer.text) for answer in answers)

    @property
    def has_phrase(self) -> bool:
        return bool(self.deal.shapes)

    @property
    def alphabet(self) -> Alphabet:
        """The alphabet that reads a guess. For a phrase, it ignores the separators."""
        alphabet = self.language_rules.alphabet
        return alphabet.for_phrases if self.has_phrase else alphabet

    def set_answers(self, rules: Ruleset, answers: Sequence[Entry]) -> None:
        """Give the puzzle these rules and answers, in memory."""
        for name, value in rules.puzzle_fields(answers).items():
            setattr(self, name, value)
        self.__dict__.pop("deal", None)

    @property
    def clues(self) -> list[str]:
        """The editor's clue for the day, or else the clues that its answers have in their list."""
        return [self.clue] if self.clue and self.is_pinned else MODES[self.mode].clues(self.deal)

    @property
    def has_texts(self) -> bool:
        return any(getattr(self, name) for name in PLANNED_TEXTS)

    @property
    def is_practice(self) -> bool:
        return self.source == self.Source.PRACTICE

    @property
    def is_always_family_safe(self) -> bool:
        return self.source in (self.Source.SET, self.Source.ROOM)

    @property
    def language_rules(self) -> Language:
        return languages()[self.language]
