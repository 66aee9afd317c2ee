"""One member's reaction to another's finished game."""

from datetime import date
from typing import Any

from django.db import transaction

from games.leagues.models import League, Member, Reaction
from games.locking import lock
from games.models import Game
from games.rules import calendar

EMOJI = {
    Reaction.Kind.APPLAUSE: "👏",
    Reaction.Kind.FIRE: "🔥",
    Reaction.Kind.SURPRISE: "😮",
    Reaction.Kind.SYMPATHY: "😢",
}


@transaction.atomic
def react(*, sender: Member, receiver_id: int, day: date, kind: str) -> bool:
    """Set the sender's one reaction to that game, or with no `kind` take it back.

    False if there is no such game of another member's, and then nothing changes.
    """
    lock(League.objects.filter(pk=sender.league_id))
    members = sender.league.members.in_bulk([sender.pk, receiver_id])
    if len(members) < 2 or not _has_shown_game(members[receiver_id], day):
        return False
    given: dict[str, Any] = {"sender": sender, "receiver_id": receiver_id, "date": day}
    # Never updated in place, so that the count and the newest id tell whether any has changed.
    Reaction.objects.filter(**given).exclude(kind=kind).delete()
    if kind:
        Reaction.objects.get_or_create(**given, kind=kind)
    return True


def move(source: Member, target: Member) -> None:
    """Give `source`'s reactions to `target`, when the two members are merged.

    Where both have one for the same game, `target`'s is kept. Those between the two are deleted.
    """
    Reaction.objects.filter(sender__in=[source, target], receiver__in=[source, target]).delete()
    for side, other in ("sender", "receiver"), ("receiver", "sender"):
        taken = set(Reaction.objects.filter(**{side: target}).values_list(other, "date"))
        theirs = Reaction.objects.filter(**{side: source}).values_list("pk", other, "date")
        free = [pk for pk, member, day in theirs if (member, day) not in taken]
        Reaction.objects.filter(pk__in=free).update(**{side: target})


def _has_shown_game(member: Member, day: date) -> bool:
    games = Game.objects.finished().filter(
        player=member.player_id, puzzle__edition=member.league.edition_id, puzzle__date=day
    )
    return day >= calendar.earliest_open(member.joined_at) and games.exists()
