"""What can be reported in a word set, and how an admin changes it."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.features import TextKind
from games.models import Puzzle
from games.models.words import MAX_CLUE_LENGTH
from games.moderation.neutral_names import language_of
from games.play import display
from games.sets.models import SetWord, WordSet


def _rename(word_set: WordSet, name: str) -> None:
    WordSet.objects.filter(pk=word_set.pk).update(name=name)


def _remove_name(word_set: WordSet) -> None:
    with language_of(word_set.owner):
        _rename(word_set, gettext("Word set %(number)d") % {"number": word_set.pk})


def _rewrite_clue(word: SetWord, clue: str) -> None:
    """Change a word's clue. Unlike the owner's edit, this works on a begun word too."""
    both = Puzzle.objects.filter(pk__in=[word.puzzle_id, word.second_puzzle_id])
    both.update(answers=[word.entry._replace(clue=clue).stored()])


SET_NAME = TextKind(
    label=_("Set name"),
    rows=WordSet.objects.all(),
    text=lambda word_set: word_set.name,
    author=lambda word_set: word_set.owner_id,
    location=lambda word_set: f"Word set {word_set.code}",
    rename=_rename,
    max_length=60,
    remove=_remove_name,
    removal="The set gets a neutral name, and keeps its words, pupils and results.",
)
CLUE = TextKind(
    label=_("Clue"),
    rows=SetWord.objects.select_related("puzzle", "word_set"),
    text=lambda word: word.entry.clue,
    shown=lambda word: display.clue(word.puzzle),
    author=lambda word: word.word_set.owner_id,
    location=lambda word: f"In the word set “{word.word_set}”",
    rename=_rewrite_clue,
    max_length=MAX_CLUE_LENGTH,
    remove=lambda word: _rewrite_clue(word, ""),
    removal="The word goes on without a clue, and keeps its games.",
)
