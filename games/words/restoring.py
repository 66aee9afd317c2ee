"""Undoes an admin's edits to a bundled list, so that upgrades update its words again."""

from dataclasses import dataclass

from django.db import transaction

from games.models import Role, WordList
from games.words.bundles import Bundle
from games.words.signals import announce_change
from games.words.store import Row, prepare, read_rows


@dataclass(frozen=True)
class Edits:
    """How a list differs from its bundle. But for `added`, each row is as the bundle has it."""

    changed: list[Row]
    deleted: list[Row]
    added: list[Row]
    """The words that an admin added, except blocked ones, which always stay."""
    alike: list[Row]
    """The words that are marked as edited, but are the same as the bundle's."""
    unblocked: int
    """How many of `changed` an admin has blocked."""


def edits(word_list: WordList, bundle: Bundle) -> Edits:
    shipped, own = bundle.wanted(word_list.alphabet), read_rows(word_list, edited=True)
    both = sorted(own.keys() & shipped.keys())
    deleted = set(word_list.removed.values_list("key", flat=True)) - own.keys()
    return Edits(
        changed=[shipped[key] for key in both if own[key] != shipped[key]],
        deleted=[shipped[key] for key in sorted(deleted & shipped.keys())],
        added=[
            row
            for key, row in sorted(own.items())
            if key not in shipped and row.role != Role.BLOCKED
        ],
        alike=[shipped[key] for key in both if own[key] == shipped[key]],
        unblocked=sum(own[key].role == Role.BLOCKED != shipped[key].role for key in both),
    )


def restore(word_list: WordList, undone: Edits, *, remove_added: bool) -> list[str]:
    """Undo the edits, and return notes for the editor about the dealt days that changed."""
    added = [row.key for row in undone.added] if remove_added else []
    rows = [*undone.changed, *undone.deleted, *undone.alike]
    with prepare(rows, deleted=added) as changes, transaction.atomic():
        changes.apply(word_list, edited=False)
        return announce_change(word_list)
