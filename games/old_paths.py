"""Keeps the modules and names that a release offered importable where they were."""

import importlib
import sys
from collections.abc import Callable
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

MOVED = {
    "games.display": "games.play.display",
    "games.merge": "games.player_data.merge",
    "games.models.moderation": "games.moderation.models",
    "games.models.reminders": "games.reminders.models",
    "games.models.rooms": "games.rooms.models",
    "games.models.sets": "games.sets.models",
    "games.models.webhooks": "games.leagues.models",
    "games.personal_data": "games.player_data.records",
    "games.practice": "games.play.practice",
    "games.reports": "games.words.reports",
    "games.standings": "games.leagues.standings",
    "games.suggestions": "games.helper.suggestions",
}

MOVED_NAMES = {
    "games.challenges": {
        "games.challenges.creating": "MAX_LENGTH MIN_LENGTH create delete dictionaries is_blocked",
    },
    "games.leagues": {
        "games.leagues.export": "results_csv",
        "games.leagues.membership": "CannotJoin configure create expel hand_over is_barred join "
        "leave_all move_former_memberships move_memberships readmit remove replace_link",
    },
    "games.models": {
        "games.challenges.models": "Challenge",
        "games.leagues.models": "FormerMember League Member Reaction Webhook Winner",
        "games.moderation.models": "Complaint",
        "games.reminders.models": "PushKey Reminder",
        "games.rooms.models": "Room Round Seat",
        "games.sets.models": "Hint Pupil SetWord WordSet",
    },
}
"""Each package's names, by where they are defined. Django imports these packages before it is
ready for those modules, so the names are fetched when someone asks for them."""


def moved_names(package: str) -> Callable[[str], Any]:
    """Return the `__getattr__` for a package in MOVED_NAMES."""

    def find(name: str) -> Any:
        for module, names in MOVED_NAMES[package].items():
            if name in names.split():
                return getattr(importlib.import_module(module), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find


class OldPathImporter(MetaPathFinder, Loader):
    """Importing an old path gives the very module that is at the new one."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])
