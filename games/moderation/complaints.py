"""Storing a player's complaint about a text."""

from django.db import transaction

from accounts.models import Player
from accounts.players import SignedOut
from games.locking import lock
from games.moderation.kinds import Reportable
from games.moderation.models import Complaint


@transaction.atomic
def report(item: Reportable, reporter: Player) -> bool:
    """Store a complaint. Return False if the text's author has just been deleted.

    A player has one complaint about an item, which is replaced only if the text has changed.
    """
    author = item.author
    held = lock(Player.objects.filter(pk__in=[reporter.pk, author]))
    if reporter.pk not in held:
        raise SignedOut
    if author and author not in held:
        return False
    identity = {"kind": item.key, "target": item.row.pk, "reporter": reporter}
    Complaint.objects.filter(**identity).exclude(text=item.text).delete()
    Complaint.objects.get_or_create(**identity, defaults={"text": item.text, "author_id": author})
    return True


def already_reported(items: list[Reportable], reporter: int | None) -> list[Reportable]:
    if reporter is None:
        return []
    made = set(Complaint.objects.filter(reporter=reporter).values_list("kind", "target", "text"))
    return [item for item in items if (item.key, item.row.pk, item.text) in made]
