"""A player's complaints: moving them, downloading them, and deleting old ones."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.moderation.models import Complaint


def delete_old_complaints() -> None:
    Complaint.objects.filter(reported_at__lt=timezone.now() - Complaint.LIFETIME).delete()


def move_made(guest: Player, player: Player) -> None:
    """Move a guest's complaints to the player. If both reported a text, the player's is kept."""
    own = Complaint.objects.filter(
        reporter=player, kind=OuterRef("kind"), target=OuterRef("target")
    )
    Complaint.objects.filter(Exists(own), reporter=guest).delete()
    Complaint.objects.filter(reporter=guest).update(reporter=player)


def about(kind: str, target: Any) -> QuerySet[Complaint]:
    """Return the complaints about one row. `target` is its id, or an OuterRef to it."""
    return Complaint.objects.filter(kind=kind, target=target)


def retarget(complaints: QuerySet[Complaint], kind: str, target: int) -> None:
    """Make complaints follow their text to another row. A reporter keeps one complaint of it."""
    complaints.filter(reporter__in=about(kind, target).values("reporter")).delete()
    complaints.update(kind=kind, target=target)


def move_received(guest: Player, player: Player) -> None:
    Complaint.objects.filter(author=guest).update(author=player)


def made_by(player: Player) -> list[dict[str, Any]]:
    """Return the player's complaints, without the texts, which may give an answer away."""
    made = Complaint.objects.filter(reporter=player).order_by("pk")
    return [dict(row) for row in made.values("kind", "reported_at")]


def received_by(player: Player) -> list[dict[str, Any]]:
    """Return the player's texts that were reported, without who reported them or when."""
    received = Complaint.objects.filter(author=player).order_by("kind", "text")
    return [dict(row) for row in received.values("kind", "text").distinct()]
