"""A player's badges. Nothing is awarded or stored: they are worked out from the games."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from django.db import connection
from django.utils import timezone

from games.models import Game, Puzzle
from games.rules import badges
from games.rules.badges import Played, Progress
from games.rules.referee import Outcome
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
    games = history(player_id) if player_id else {}
    return _labelled(badges.progress(list(games.values()), timezone.now()))


def earned_by(game: Game, finished: Mapping[int, Played]) -> list[Badge]:
    """Return the badges that finishing this game earned. `finished` is its player's `history`."""
    if game.pk not in finished:
        return []
    earlier = [finished[pk] for pk in takewhile(lambda pk: pk != game.pk, finished)]
    now = timezone.now()
    before = badges.progress(earlier, now)
    after = badges.progress([*earlier, finished[game.pk]], now)
    return _labelled(
        {slug: new for slug, new in after.items() if new.is_earned and not before[slug].is_earned}
    )


def _labelled(progress: dict[str, Progress]) -> list[Badge]:
    return [
        Badge(slug, str(group), label, progress[slug])
        for group, labels in GROUPS.items()
        for slug, label in labels.items()
        if slug in progress
    ]


def history(player_id: int) -> dict[int, Played]:
    """Return a player's finished games by id, oldest first. Live rooms' games are left out."""
    # In SQL, because every last guess does this, and the ORM takes longer than the query.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT game.id, game.outcome, game.turn_count, game.on_time, game.hard_mode,"
            " puzzle.source, puzzle.date, puzzle.tries, puzzle.language,"
            " puzzle.edition_id, edition.freezes_from,"
            " puzzle.mode, puzzle.boards, puzzle.first_letter_given"
            " FROM games_game game JOIN games_puzzle puzzle ON puzzle.id = game.puzzle_id"
            " LEFT JOIN games_edition edition ON edition.id = puzzle.edition_id"
            " WHERE game.player_id = %s AND game.outcome <> %s AND puzzle.source <> %s"
            " ORDER BY game.finished_at, game.id",
            [player_id, Outcome.PLAYING.value, Puzzle.Source.ROOM.value],
        )
        return {row[0]: Played._make(row[1:]) for row in cursor.fetchall()}
