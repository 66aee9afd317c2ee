"""The languages that puzzles can be in. Each is a fixtures folder with a `language.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings

from games.rules.alphabet import Alphabet


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    tag: str
    """What HTML calls it."""
    name: str
    alphabet: Alphabet
    keyboard: tuple[str, ...]


def fixture_files(name: str) -> dict[str, Path]:
    """The file of this name in each fixtures folder that has one, by the folder's name."""
    return {
        path.parent.name: path
        for root in settings.SOLDLE_FIXTURE_DIRS
        for path in sorted(Path(root).glob(f"*/{name}"))
    }


@cache
def languages() -> dict[str, Language]:
    return {code: _read(code, path) for code, path in fixture_files("language.toml").items()}


def language_choices() -> list[tuple[str, str]]:
    return [(code, language.name) for code, language in languages().items()]


def _read(code: str, path: Path) -> Language:
    data = tomllib.loads(path.read_text("utf-8"))
    alphabet = Alphabet(
        data["letters"], data.get("folds"), data.get("capitals"), data.get("keeps_capitals", False)
    )
    return Language(code, data.get("tag", code), data["name"], alphabet, tuple(data["keyboard"]))
