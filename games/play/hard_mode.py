"""Turning hard mode on and off, and saying what that did.

A game takes the player's setting at its first guess. From then on it can leave hard mode but not
enter it, so a game that is marked hard was held to it at every guess.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.models import Game
from games.play.guessing import leave_hard_mode
from games.rules.modes import MODES


class Status(NamedTuple):
    """Hard mode, as a board and its settings show it."""

    board_url: str
    is_hard: bool
    outlasts_setting: bool
    """The game is under way and hard, though the setting has since been turned off elsewhere."""


def status(player: Player, game: Game) -> Status:
    is_hard = game.hard_mode if game.pk else player.hard_mode and _applies(game)
    outlasts_setting = is_hard and not game.is_over and not player.hard_mode
    return Status(game.puzzle.get_absolute_url(), is_hard, outlasts_setting)


def turned_on(player: Player, game: Game | None) -> str:
    """Return the message for a player who has turned hard mode on.

    `game` is the one on their screen, if any.
    """
    if game is None:
        own = player.games.unfinished().lasting()
        is_too_late = any(map(_applies, own.filter(hard_mode=False)))
    elif not _applies(game):
        return _("Saved. Hard mode only applies to word games with one board.")
    elif game.is_over:
        return _("Saved. Hard mode is on for your next game.")
    elif status(player, game).is_hard:
        return _("Saved. This game is in hard mode.")
    else:
        is_too_late = True
    if is_too_late:
        return _("Saved. You’ve already started, so hard mode begins with your next game.")
    return _("Saved")


def turn_off(player: Player, game: Game | None) -> str:
    """End hard mode in `game` or, if that is None, in all games. Return the message to show."""
    if game is None:
        ended = leave_hard_mode(player)
        message = ngettext(
            "Saved. Hard mode is now off in %(count)d unfinished game.",
            "Saved. Hard mode is now off in %(count)d unfinished games.",
            ended,
        )
        return message % {"count": ended} if ended else _("Saved")

    hard_games = player.games.unfinished().filter(hard_mode=True)
    if hard_games.filter(pk=game.pk).update(hard_mode=False):
        game.hard_mode = False
        note = _("Saved. Hard mode is now off in this game.")
    else:
        note = _("Saved. Hard mode is off.")
    if others := hard_games.count():
        message = ngettext(
            "It’s still on in %(count)d other unfinished game.",
            "It’s still on in %(count)d other unfinished games.",
            others,
        )
        return f"{note} {message % {'count': others}}"
    return note


def _applies(game: Game) -> bool:
    return MODES[game.puzzle.mode].allows_hard_mode(game.puzzle.deal)
