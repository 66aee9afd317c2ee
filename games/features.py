"""How a feature joins the rest of the site, which never imports it.

A feature is an installed app with a module `feature.py`, where it sets `feature` to an instance of
its own subclass of `Feature`. It overrides only what concerns it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.module_loading import module_has_submodule

from accounts.models import Player, User
from games.models import Edition, Game, Puzzle, Stats
from games.rules.badges import Played

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class PlayerRows:
    """The rows that point at a player through one field. A test fails if a field has none."""

    model: type[Model]
    field: str = "player"
    merge: Callable[[Player, Player], None]
    """Moves a guest's rows to the player that they sign in as."""
    merges_after_games: bool = False
    """For rows that must be locked after games. Others are merged before the games are."""
    merge_drops: Callable[[Player, Player], list[str]] = lambda guest, player: []
    """Called before any merging. Gives a sentence for each thing that `merge` will drop."""
    deletion_destroys: Callable[[Player], list[str]]
    """Gives the lines that the Delete page lists for these rows, and for what goes with them."""
    export_as: str
    export: Callable[[Player], list[dict[str, Any]]]
    """Gives the rows as the player may download them."""
    involves_friends: bool = False
    """Whether a sign-in form tells a guest with such rows that their friends come along."""

    def of(self, player: Player) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.field: player})


@dataclass(frozen=True, kw_only=True)
class TextKind:
    """A kind of text that players write and others can report. Each function takes a row."""

    label: "StrOrPromise"
    rows: QuerySet[Any]
    text: Callable[[Any], str]
    shown: Callable[[Any], str] | None = None
    """What a reporter sees in place of a text that would give an answer away."""
    author: Callable[[Any], int | None]
    """The id of the player who wrote it."""
    location: Callable[[Any], str]
    """Tells the admin where the text appears."""
    rename: Callable[[Any, str], None] | None = None
    """May raise ValidationError."""
    max_length: int = 0
    remove: Callable[[Any], object]
    removal: str
    """Tells the admin what `remove` does."""
    asks_first: bool = False
    may_change: Callable[[Any, User], bool] = lambda row, admin: True


@dataclass(frozen=True)
class Finish:
    """A finished game in an edition, with what the result panel has already read about it."""

    request: HttpRequest
    game: Game
    edition: Edition
    stats: Stats
    history: Mapping[int, Played]
    """The player's finished games by id, oldest first."""
    is_today: bool


@dataclass(frozen=True)
class ResultLine:
    """The one line of the result panel on which leagues, badges, offers and skill take turns."""

    id: str
    title: str
    text: str = ""
    url: str = ""
    drawing: str = ""
    """The template of a small picture."""
    late_url: str = ""
    """Where the browser fetches a title that is too slow to wait for."""


class Feature:
    name: str
    """Its folder in games/, templates/ and tests/."""

    # Players' data

    player_rows: Sequence[PlayerRows] = ()
    own_players = Q()
    """The players that it makes for itself. They have no session, and are not cleared out."""

    def before_deleting_player(self, player: Player) -> None:
        """Lock or remove what others may be changing, since Django's cascade locks in any order."""

    def before_deleting_edition(self, edition: Edition) -> None:
        """The same, for an edition that an admin deletes."""

    def forget_browser(self, browser: UUID | None) -> None:
        """A browser has stopped playing as the guest that it was."""

    def clear_out(self) -> None:
        """Delete what has expired. This runs every hour."""

    # Moderation

    reportable: Mapping[str, TextKind] = {}
    """The keys are stored in complaints, so they never change."""

    # Pages that features share

    joinable: QuerySet[Any] | None = None
    """Rows that /join/ leads to. Each has a `short_code` and a `get_invite_url()`."""

    def who_url(self, request: HttpRequest, joined: Any) -> str | None:
        """The page that asks who typed a row's code, if someone has joined it in this browser."""
        return None

    def friends_card(self, player_id: int) -> dict[str, Any]:
        """The context of NAME/friends_card.html, its part of the page "Play together"."""
        return {}

    def result_line(self, finish: Finish) -> ResultLine | None:
        """Its claim to the result panel's one line: see `games.play.views.result_line`."""
        return None

    def hides_answer(self, puzzle: Puzzle) -> bool:
        """Whether the answer must stay out of a player's download though their game is over."""
        return False


@cache
def installed() -> list[Feature]:
    """In the order of INSTALLED_APPS, which is the order in which their rows are locked."""
    return [
        import_module(f"{app.name}.feature").feature
        for app in apps.get_app_configs()
        if app.name.startswith("games.") and module_has_submodule(app.module, "feature")
    ]
