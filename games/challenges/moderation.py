"""What can be reported in a challenge, and how an admin changes it."""

from django.utils.translation import gettext_lazy as _

from games.challenges import creating
from games.challenges.models import Challenge
from games.features import TextKind
from games.models import Game
from games.models.games import MAX_NICKNAME_LENGTH
from games.models.words import MAX_CLUE_LENGTH
from games.moderation.neutral_names import neutral_nickname


def _rewrite_clue(challenge: Challenge, clue: str) -> None:
    """Change the clue. A board that shows the old one is redrawn, at no cost of a try."""
    answer = challenge.deal.answers[0]._replace(clue=clue)
    Challenge.objects.filter(pk=challenge.pk).update(answers=[answer.stored()])


def _rename_player(game: Game, nickname: str) -> None:
    Game.objects.filter(pk=game.pk).update(nickname=nickname)


def _remove_nickname(game: Game) -> None:
    """Give the game a neutral nickname. With none, the setter would see the username."""
    taken = game.puzzle.games.values_list("nickname", flat=True)
    _rename_player(game, neutral_nickname(game.player, taken))


WORD = TextKind(
    label=_("Challenge word"),
    rows=Challenge.objects.all(),
    text=lambda challenge: challenge.deal.answers[0].text,
    shown=lambda challenge: "",
    author=lambda challenge: challenge.setter_id,
    location=lambda challenge: f"Challenge {challenge.code}",
    remove=creating.delete,
    removal="The challenge and every game of it are deleted. It cannot be undone.",
    asks_first=True,
)
CLUE = TextKind(
    label=_("Clue"),
    rows=Challenge.objects.all(),
    text=lambda challenge: challenge.deal.answers[0].clue,
    author=lambda challenge: challenge.setter_id,
    location=lambda challenge: f"Challenge {challenge.code}",
    rename=_rewrite_clue,
    max_length=MAX_CLUE_LENGTH,
    remove=lambda challenge: _rewrite_clue(challenge, ""),
    removal="The challenge goes on without a clue, and keeps its games.",
)
NICKNAME = TextKind(
    label=_("Nickname"),
    rows=Game.objects.select_related("puzzle"),
    text=lambda game: game.nickname,
    author=lambda game: game.player_id,
    location=lambda game: f"Shown to the setter of challenge {game.puzzle.code}",
    rename=_rename_player,
    max_length=MAX_NICKNAME_LENGTH,
    remove=_remove_nickname,
    removal="The game stays, under a neutral nickname.",
)
