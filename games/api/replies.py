"""The bodies of the API's replies. All that could give an answer away comes from `display`."""

from typing import Any

from accounts.models import Player
from games.languages import languages
from games.models import Game, Stats
from games.play import display, hard_mode
from games.play.hub import Daily
from games.rules.referee import Outcome
from games.stats.scoreboard import scoreboard


def edition(daily: Daily) -> dict[str, Any]:
    return {
        "edition": daily.edition.slug,
        "name": daily.edition.label,
        "language": languages()[daily.edition.word_list.language].tag,
        "turn": daily.game.turn_count if daily.game else 0,
        "outcome": daily.game.outcome if daily.game else Outcome.PLAYING.value,
    }


def game(game: Game, player: Player, origin: str) -> dict[str, Any]:
    visible = display.visible_game(game)
    reply: dict[str, Any] = {
        "edition": visible.edition,
        "date": visible.date,
        "title": visible.title,
        "mode": game.puzzle.mode,
        "language": visible.language,
        "credit": visible.credit or None,
        "boards": visible.boards,
        "length": visible.length,
        "tries": visible.tries,
        "hard_mode": hard_mode.status(player, game).is_hard,
        "clue": visible.clue or None,
        "first_letter": visible.given or None,
        "separators": display.separators(game.puzzle),
        "rows": display.plain_rows(game),
        "remaining": visible.remaining,
        "turn": visible.turn,
        "outcome": game.outcome,
    }
    if result := display.result(game, player, origin):
        reply |= {
            "answers": [answer.text for answer in result.answers],
            "share_text": result.share_text,
            "on_time": not result.is_late,
            "figures": _figures(game),
        }
    return reply


def _figures(game: Game) -> dict[str, Any]:
    assert game.puzzle.edition  # the API plays only daily puzzles
    figures = Stats.objects.of(game.player_id, game.puzzle.edition).figures
    shown = scoreboard(figures, game.puzzle.tries)
    return {
        "played": figures.played,
        "won": figures.won,
        "win_rate": figures.win_rate,
        "streak": shown.streak,
        "best_streak": figures.best_streak,
        "distribution": [bar.wins for bar in shown.bars],
    }
