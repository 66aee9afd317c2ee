"""Decides when the help opens by itself, and what it offers a newcomer."""

from dataclasses import dataclass

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext

from accounts.models import Player
from games.languages import Language, interface_language, languages
from games.models import Edition, Game
from games.models.puzzles import Ruleset
from games.play.home import in_own_language


@dataclass(frozen=True)
class Choice:
    slug: str
    language: str


@dataclass(frozen=True)
class Welcome:
    import_into: str
    """The slug of the edition that "Import your stats" leads to."""
    own: Choice | None = None
    shown: Choice | None = None
    rules_differ: bool = False
    """Whether the two editions need different help, so that this one cannot stand for both."""


def needs_rules(player: Player, game: Game) -> bool:
    """Whether the player has neither closed the help for this kind of game nor played one."""
    if game.pk or game.puzzle.kind in player.known_rules:
        return False
    return not (player.pk and _has_played(player, game.puzzle))


def _has_played(player: Player, rules: Ruleset) -> bool:
    return player.games.filter(
        puzzle__mode=rules.mode,
        puzzle__first_letter_given=rules.first_letter_given,
        **{"puzzle__boards__gt" if rules.boards > 1 else "puzzle__boards": 1},
    ).exists()


def welcome(player: Player, game: Game) -> Welcome | None:
    """Return what the help offers on a first visit: an import, and perhaps another language."""
    edition, language = game.puzzle.edition, game.puzzle.language_rules
    if player.seen_help or edition is None:
        return None
    own = None if player.home_edition else in_own_language(edition, language.tag)
    if own is None:
        return Welcome(edition.slug)
    own_language, shown = languages()[own.word_list.language], game.puzzle
    rules_differ = (own.kind, own.boards, own.tries) != (shown.kind, shown.boards, shown.tries)
    return Welcome(own.slug, _choice(own, own_language), _choice(edition, language), rules_differ)


def _choice(edition: Edition, language: Language) -> Choice:
    """Name an edition's language for use in a sentence, where most languages drop the capital."""
    english_name = LANG_INFO.get(language.tag, {}).get("name")
    name = gettext(str(english_name)) if english_name else language.name
    keeps_capital = interface_language() in {"de", "en", "nl", "tr"}
    return Choice(edition.slug, name if keeps_capital else name.lower())
