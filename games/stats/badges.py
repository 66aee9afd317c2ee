"""A player's badges. Nothing is awarded or stored: they are worked out from the games."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from games.models import Game
from games.models.games import GameQuerySet
from games.rules import badges
from games.rules.badges import Played, Progress
from games.stats.badge_names import GROUPS, Label


@dataclass(frozen=True)
class Badge:
    slug: str
    group: str
    label: Label
    progress: Progress

    @property
    def drawing(self) -> str:
        return f"stats/badges/{self.slug}.html"


def of(player_id: int | None) -> list[Badge]:
    """Return every badge with the player's progress, whether it is earned or not."""
    games = _played(Game.objects.filter(player=player_id)) if player_id else {}
    return _labelled(badges.progress(list(games.values()), timezone.now()))


def earned_by(game: Game) -> list[Badge]:
    """Return the badges that the player earned by finishing this game."""
    if not game.is_over:
        return []
    so_far = Q(finished_at__lt=game.finished_at) | Q(finished_at=game.finished_at, pk__lte=game.pk)
    games = _played(Game.objects.filter(so_far, player=game.player_id))
    now = timezone.now()
    before = badges.progress([played for pk, played in games.items() if pk != game.pk], now)
    after = _labelled(badges.progress(list(games.values()), now))
    return [each for each in after if each.progress.is_earned and not before[each.slug].is_earned]


def _labelled(progress: dict[str, Progress]) -> list[Badge]:
    return [
        Badge(slug, str(group), label, progress[slug])
        for group, labels in GROUPS.items()
        for slug, label in labels.items()
    ]


def _played(games: GameQuerySet) -> dict[int, Played]:
    """Return the finished games by id, without their guesses, which would be slow to read."""
    lasting = games.finished().lasting()
    rows = lasting.values_list(
        "pk",
        "outcome",
        "turn_count",
        "on_time",
        "hard_mode",
        "puzzle__source",
        "puzzle__date",
        "puzzle__tries",
        "puzzle__language",
        "puzzle__edition",
        "puzzle__edition__freezes_from",
        "puzzle__mode",
        "puzzle__boards",
        "puzzle__first_letter_given",
    )
    return {row[0]: Played._make(row[1:]) for row in rows}
