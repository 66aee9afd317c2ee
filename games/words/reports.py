"""Players' reports that a refused guess is a real word."""

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Puzzle, Report, Role, Word
from games.models.words import MAX_WORD_LENGTH
from games.rules.modes import MODES
from games.words import rude
from games.words.lexicon import lexicon


def reportable(puzzle: Puzzle, typed: str) -> str | None:
    """Return the key to report, or None if it is already listed, blocked or rude.

    Raises a Refusal if it could not be a word on this board.
    """
    key = puzzle.language_rules.alphabet.fold(typed)
    MODES[puzzle.mode].check(puzzle.deal, key)
    if rude.is_refused(puzzle, key):
        return None
    words = lexicon(puzzle.word_list_id, len(key))
    return None if len(key) > MAX_WORD_LENGTH or words.look_up(key) or words.blocks(key) else key


def report(puzzle: Puzzle, key: str) -> None:
    found, _ = Report.objects.get_or_create(word_list_id=puzzle.word_list_id, key=key)
    Report.objects.filter(pk=found.pk).update(count=F("count") + 1, last_at=timezone.now())


def roles_now(reports: QuerySet[Report]) -> dict[Report, str | None]:
    """The role that each word has been given since it was reported, if any.

    A block in the list that its own also accepts counts: accepting the word would override it.
    """
    words = Word.objects.filter(key=OuterRef("key")).values("role")
    own = words.filter(word_list=OuterRef("word_list"))
    lent = words.filter(word_list=OuterRef("word_list__also_accepts"), role=Role.BLOCKED)
    found = reports.select_related("word_list").annotate(
        role=Coalesce(Subquery(own), Subquery(lent))
    )
    return {report: report.role for report in found}


@transaction.atomic
def accept(reports: QuerySet[Report]) -> None:
    """Make them valid guesses. A word that the list has gained or blocked since stays as it is."""
    words = []
    for report in (report for report, role in roles_now(reports).items() if role is None):
        word_list, key = report.word_list, report.key
        text = word_list.alphabet.spell(key)
        words.append(
            Word(word_list=word_list, key=key, text=text, length=len(key), role=Role.GUESS)
        )
    Word.objects.bulk_create(words, batch_size=500, ignore_conflicts=True)
    reports.delete()
