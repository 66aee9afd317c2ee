"""The languages that puzzles can be in. Each is a fixtures folder with a `language.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import get_language

from games.rules.alphabet import Alphabet

GAP = " "
"""An empty space in a keyboard's row."""


@dataclass(frozen=True, eq=False)
class Language:
    """What a `language.toml` says. docs/reference.md describes the fields."""

    code: str
    tag: str
    name: str
    alphabet: Alphabet
    keyboard: tuple[str, ...]
    direction: str
    uses_input_method: bool
    credit: dict[str, str]


def fixture_files(name: str) -> dict[str, Path]:
    """The file of this name in each fixtures folder that has one, by the folder's name."""
    return {
        path.parent.name: path
        for root in settings.SOLDLE_FIXTURE_DIRS
        for path in sorted(Path(root).glob(f"*/{name}"))
    }


def read_toml(path: Path, *required: str) -> dict[str, Any]:
    try:
        data = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise ImproperlyConfigured(f"{path} is not TOML in UTF-8: {error}") from None
    if missing := [name for name in required if not data.get(name)]:
        raise ImproperlyConfigured(f"{path} needs: {', '.join(missing)}.")
    return data


@cache
def languages() -> dict[str, Language]:
    return {code: _read(code, path) for code, path in fixture_files("language.toml").items()}


def interface_language() -> str:
    """The code of the language that the player reads, without its region: "pt", not "pt-br"."""
    return get_language().partition("-")[0]


def language_choices() -> list[tuple[str, str]]:
    return [(code, language.name) for code, language in languages().items()]


def _read(code: str, path: Path) -> Language:
    data = read_toml(path, "name", "letters", "keyboard")
    letters, keyboard = data["letters"], tuple(data["keyboard"])
    if odd := set(letters) ^ (set("".join(keyboard)) - {GAP}):
        raise ImproperlyConfigured(
            f"{path}: its letters and its keyboard differ in {' '.join(sorted(odd))}."
        )
    return Language(
        code=code,
        tag=data.get("tag", code),
        name=data["name"],
        alphabet=Alphabet(
            letters,
            data.get("folds"),
            data.get("capitals"),
            data.get("keeps_capitals", False),
            data.get("finals"),
        ),
        keyboard=keyboard,
        direction=data.get("direction", "ltr"),
        uses_input_method=data.get("input_method", False),
        credit=data.get("credit", {}),
    )
