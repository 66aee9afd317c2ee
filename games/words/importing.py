"""Brings a file's words into a list. The admin and `import_words` both come through here."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import TypeVar

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.languages import languages
from games.models import Role, WordList
from games.slugs import free_slug
from games.words import store
from games.words.changes import Change, between, texts_of
from games.words.files.reader import Reading
from games.words.files.rows import Listing
from games.words.files.table import FileError
from games.words.signals import announce_change
from games.words.spelling import quote
from games.words.store import Row

T = TypeVar("T")
CONVERTED_NAMED = 10


class ListChanged(Exception):
    """The list is no longer the version that was previewed."""


@dataclass
class Plan:
    """What importing a file does to a list."""

    reading: Reading
    new: list[Row] = field(default_factory=list)
    changed: list[Row] = field(default_factory=list)
    unchanged: list[Row] = field(default_factory=list)
    still_blocked: int = 0
    missing: list[Row] = field(default_factory=list)
    """The list's words that the file lacks, answers first. Blocked words are never missing."""
    replaces: bool = False
    """Whether the missing words are removed."""
    dangling: list[str] = field(default_factory=list)
    """Words that would be another name for a word that the list will not have."""
    warnings: list[str] = field(default_factory=list)
    """The notes about dealt days that changed, once the plan has been carried out."""
    changes: list[Change] = field(default_factory=list)
    """Each value of the `changed` words that is replaced."""

    @property
    def removed(self) -> list[Row]:
        return self.missing if self.replaces else []

    @property
    def counts(self) -> dict[str, int]:
        return {
            "new": len(self.new),
            "changed": len(self.changed),
            "unchanged": len(self.unchanged),
            "duplicate": len(self.reading.duplicates),
            "rejected": len(self.reading.rejected),
        } | ({"removed": len(self.removed)} if self.replaces else {})

    @property
    def summary(self) -> str:
        names = {
            "new": _("%s new"),
            "changed": _("%s changed"),
            "unchanged": _("%s unchanged"),
            "duplicate": _("%s duplicate"),
            "rejected": _("%s rejected"),
            "removed": _("%s removed"),
        }
        return ", ".join(names[kind] % intcomma(number) for kind, number in self.counts.items())

    @property
    def notes(self) -> list[str]:
        notes = list(self.reading.notes)
        if self.still_blocked:
            note = _("Importing never unblocks a word. Words that stay blocked: %(count)s.")
            notes.append(note % {"count": intcomma(self.still_blocked)})
        if self.dangling:
            note = _(
                "These can’t be guessed, because each is another name for a word that is not in "
                "the list: %(words)s."
            )
            notes.append(note % {"words": Truncator(", ".join(self.dangling)).chars(200)})
        respelled = [
            f"{quote(str(each.old))} → {quote(str(each.new))}"
            for each in self.changes
            if each.field == "text" and not f"{each.old}{each.new}".isalpha()
        ]
        if respelled:
            note = _("These are typed the same way, so the file’s spelling is kept: %(words)s.")
            notes.append(note % {"words": Truncator(", ".join(respelled)).chars(200)})
        if warning := self.conversion_warning:
            notes.append(warning)
        return notes

    @cached_property
    def conversion_warning(self) -> str:
        """Name the values that a spreadsheet seems to have converted, if there are any."""
        added = chain.from_iterable(map(texts_of, self.new))
        converted = [each for each in chain(self.changes, added) if each.seems_converted]
        if not converted:
            return ""
        message = _(
            "A spreadsheet seems to have converted some values (%(count)s): %(values)s. "
            "Open the file with its columns set to text, and check them."
        )
        named = [f"{each.word} {quote(str(each.new))}" for each in converted[:CONVERTED_NAMED]]
        values = ", ".join(named + ["…"] * (len(converted) > CONVERTED_NAMED))
        return message % {"count": intcomma(len(converted)), "values": values}


def draft_list(*, name: str, language: str, slug: str = "") -> WordList:
    """A private list, not yet saved, that also accepts its language's dictionary."""
    dictionaries = WordList.objects.filter(slug=language, language=language, is_dictionary=True)
    return WordList(
        slug=slug or _free_slug(name),
        name=name,
        language=language,
        also_accepts=dictionaries.first(),
    )


def preview(
    word_list: WordList, reading: Reading, *, role: str | None = None, replace: bool = False
) -> Plan:
    """Plan an import, and write nothing. `role` is for words that have none in the file."""
    known = store.read_rows(word_list) if word_list.pk else {}
    plan = Plan(reading, replaces=replace)
    for key, listing in reading.words.items():
        old = known.pop(key, None)
        row = _merge(listing, old or Row(key, listing.text, Role.ANSWER.value), role)
        if old and old.role == Role.BLOCKED != row.role:
            row = row._replace(role=old.role)
            plan.still_blocked += 1
        (plan.new if old is None else plan.unchanged if row == old else plan.changed).append(row)
        if old and row != old:
            plan.changes += between(old, row, word_list.alphabet)
    unnamed = (known[key] for key in known.keys() - reading.in_rejected_rows)
    lacking = (row for row in unnamed if row.role != Role.BLOCKED)
    plan.missing = sorted(lacking, key=lambda row: (row.role != Role.ANSWER, row.key))
    kept = {} if replace else known
    plan.dangling = [
        row.text
        for row in chain(plan.new, plan.changed, plan.unchanged)
        if row.stands_for and row.stands_for not in reading.words and row.stands_for not in kept
    ]
    return plan


def carry_out(
    word_list: WordList,
    reading: Reading,
    *,
    role: str | None = None,
    replace: bool = False,
    version: int | None = None,
) -> Plan:
    """Write all the good rows or none, and the list itself if it is a draft.

    It plans before it locks, since on SQLite every guess waits for the lock. Should the list change
    meanwhile, it plans again, so that a word that has just been blocked stays blocked. With
    `version`, it raises ListChanged instead, unless the list still has that version.
    """
    require_words(reading)
    while True:
        planned_at = _version(WordList.objects.all(), word_list)
        if version is not None and planned_at not in (None, version):
            raise ListChanged
        plan = preview(word_list, reading, role=role, replace=replace)
        removed = [row.key for row in plan.removed]
        with store.prepare(plan.new + plan.changed, removed) as changes, transaction.atomic():
            if _version(WordList.objects.select_for_update(no_key=True), word_list) != planned_at:
                continue
            if word_list.pk is None:
                word_list.save()
            changes.apply(word_list, edited=True)
            if plan.new or plan.changed or plan.removed:
                plan.warnings = announce_change(word_list)
        return plan


def require_words(reading: Reading) -> None:
    if reading.words:
        return
    first = "".join(f" {reading.unit} {line}: {reason}" for line, reason in reading.rejected[:1])
    raise FileError(_("No valid words to import.") + first)


def _version(lists: QuerySet[WordList], word_list: WordList) -> int | None:
    return lists.get(pk=word_list.pk).version if word_list.pk else None


def _merge(listing: Listing, old: Row, role: str | None) -> Row:
    """Combine a word from the file with its stored row, which fills in what the file omits."""
    return Row(
        listing.key,
        listing.text,
        listing.role or role or old.role,
        _either(listing.clue, old.clue),
        _either(listing.frequency, old.frequency),
        _either(listing.is_suggested, old.is_suggested),
        _either(listing.latitude, old.latitude),
        _either(listing.longitude, old.longitude),
        _either(listing.stands_for, old.stands_for),
        _either(listing.definition, old.definition),
    )


def _either(given: T | None, old: T) -> T:
    return old if given is None else given


def _free_slug(name: str) -> str:
    # A language's code is kept for its dictionary.
    taken = {*WordList.objects.values_list("slug", flat=True), *languages()}
    return free_slug(name, taken, "words")
