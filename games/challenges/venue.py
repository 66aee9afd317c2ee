from typing import Any

from django.urls import reverse

from games.models import Game, Stats
from games.play.views.default_venue import DefaultVenue


class ChallengeVenue(DefaultVenue):
    """The usual board, whose result also asks for a nickname to show the setter."""

    page_template = "challenges/board.html"
    heading_template = "challenges/heading.html"
    result_template = "challenges/result.html"

    def context(self, game: Game) -> dict[str, Any]:
        return super().context(game) | {
            "help_query": {"challenge": self.puzzle.code},
            "note_template": "challenges/note.html",
        }

    def result(self, game: Game, stats: Stats | None = None) -> dict[str, Any]:
        sign_url = reverse("sign_challenge", args=[self.puzzle.code])
        return super().result(game, stats) | {"sign_url": sign_url, "nickname": game.nickname}
