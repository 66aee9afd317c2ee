from typing import Any

from django.db.models import Q
from django.utils.translation import ngettext

from accounts.models import Player
from games.challenges import moderation
from games.challenges.models import Challenge
from games.features import Feature, PlayerRows
from games.locking import lock
from games.models import Puzzle

LATEST_LISTED = 50


def _merge(guest: Player, player: Player) -> None:
    Challenge.objects.filter(setter=guest).update(setter=player)


def _destroyed(player: Player) -> list[str]:
    count = player.challenges.count()
    line = ngettext(
        "%(count)d challenge that you set, with everyone’s games of it",
        "%(count)d challenges that you set, with everyone’s games of them",
        count,
    )
    return [line % {"count": count}] if count else []


def _export(player: Player) -> list[dict[str, Any]]:
    return [
        {"code": puzzle.code, "word": answer.text, "clue": answer.clue}
        for puzzle in player.challenges.all()
        for answer in puzzle.deal.answers
    ]


class Challenges(Feature):
    name = "challenges"
    player_rows = [
        PlayerRows(
            model=Puzzle,
            field="setter",
            merge=_merge,
            deletion_destroys=_destroyed,
            export_as="challenges",
            export=_export,
            involves_friends=True,
        )
    ]
    reportable = {
        "challenge": moderation.WORD,
        "clue": moderation.CLUE,
        "signature": moderation.NICKNAME,
    }

    def before_deleting_player(self, player: Player) -> None:
        lock(Challenge.objects.filter(Q(setter=player) | Q(pk__in=player.games.values("puzzle"))))

    def friends_card(self, player_id: int) -> dict[str, Any]:
        own = Challenge.objects.filter(setter=player_id).order_by("-pk")[:LATEST_LISTED]
        listed = [(c.deal.answers[0].text, c.language_rules, c.get_absolute_url()) for c in own]
        return {"challenges": listed}


feature = Challenges()
