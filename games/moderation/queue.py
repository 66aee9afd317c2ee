"""The complaints that wait for an admin, and what an admin can do about them."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.template.defaultfilters import pluralize

from accounts.models import User
from games.features import TextKind
from games.moderation.kinds import KINDS, Reportable
from games.moderation.models import Complaint


@dataclass(frozen=True)
class Case:
    """A reported text and its waiting complaints, oldest first. `item` is None once deleted."""

    key: str
    target: int
    item: Reportable | None
    complaints: list[Complaint]

    @classmethod
    def find(cls, key: str, target: int) -> "Case | None":
        waiting = Complaint.objects.filter(kind=key, target=target, is_dismissed=False)
        complaints = list(waiting.order_by("pk"))
        return cls(key, target, Reportable.find(key, target), complaints) if complaints else None

    @property
    def kind(self) -> TextKind:
        return KINDS[self.key]

    @property
    def texts(self) -> list[str]:
        """The versions of the text that were reported, the commonest first."""
        return [text for text, _ in Counter(each.text for each in self.complaints).most_common()]

    @property
    def has_changed(self) -> bool:
        return self.item is not None and self.texts != [self.item.text]

    @property
    def last_at(self) -> datetime:
        return self.complaints[-1].reported_at

    @property
    def stamp(self) -> str:
        return self.item.stamp if self.item else ""


def waiting() -> QuerySet[Complaint, Any]:
    """The `kind` and `target` of each item: the most reported first, then the longest waiting."""
    items = Complaint.objects.filter(is_dismissed=False).values("kind", "target")
    return items.annotate(size=Count("pk"), first=Min("pk")).order_by("-size", "first")


@transaction.atomic
def rename(item: Reportable, text: str, admin: User) -> None:
    """Raises ValidationError for a text that the item cannot have."""
    if item.kind.rename is None or not item.kind.may_change(item.row, admin):
        raise PermissionDenied
    item.kind.rename(item.row, text)
    _close(item.key, item.row.pk, admin, "Renamed after a report.")


@transaction.atomic
def remove(item: Reportable, admin: User) -> None:
    if not item.kind.may_change(item.row, admin):
        raise PermissionDenied
    target = item.row.pk
    item.kind.remove(item.row)
    _close(item.key, target, admin, f"Removed after a report. {item.kind.removal}")


@transaction.atomic
def dismiss(case: Case, admin: User) -> None:
    """Take a case off the queue. Its complaints are kept, so their senders cannot repeat them."""
    complaints = Complaint.objects.filter(pk__in=[each.pk for each in case.complaints])
    if case.item:
        complaints.update(is_dismissed=True)
    else:
        complaints.delete()
    count = len(case.complaints)
    _log(case.key, case.target, admin, f"Dismissed {count} report{pluralize(count)}.")


def _close(key: str, target: int, admin: User, message: str) -> None:
    """Delete the complaints, so that the text can be reported again if it comes back."""
    Complaint.objects.filter(kind=key, target=target).delete()
    _log(key, target, admin, message)


def _log(key: str, target: int, admin: User, message: str) -> None:
    """Add an entry to the admin's log. It holds no player's text, as it outlasts their data."""
    rows = KINDS[key].rows
    LogEntry.objects.create(
        user=admin,
        content_type=ContentType.objects.get_for_model(rows.model, for_concrete_model=False),
        object_id=str(target),
        object_repr=f"Reported {key} {target}",
        action_flag=CHANGE if rows.filter(pk=target).exists() else DELETION,
        change_message=message,
    )
