"""Picks the one finished game whose result panel offers the player a reminder."""

from django.db.models import Count, Max, Q

from accounts.models import Player
from games.models import Chore, Game
from games.rules.referee import Outcome

WINS = 3
UPGRADE = "reminders began"
"""The Chore that the migration leaves on a site that already had games."""


def is_due(player: Player, game: Game) -> bool:
    """True for the third on-time win or, if that came before reminders did, the first one since.

    It is worked out from the games, so showing the offer stores nothing.
    """
    if not (player.pk and game.on_time and game.outcome == Outcome.WON):
        return False
    before = Q(finished_at__lt=game.finished_at) | Q(finished_at=game.finished_at, pk__lt=game.pk)
    wins = player.games.filter(before, on_time=True, outcome=Outcome.WON).aggregate(
        count=Count("pk"), latest=Max("finished_at")
    )
    if wins["count"] < WINS - 1:
        return False
    upgrade = Chore.objects.filter(name=UPGRADE)
    if wins["count"] == WINS - 1:
        is_the_one = not upgrade.filter(done_at__gt=game.finished_at).exists()
    else:
        is_the_one = upgrade.filter(done_at__range=(wins["latest"], game.finished_at)).exists()
    return is_the_one and not player.reminders.exists()
