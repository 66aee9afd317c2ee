"""The languages that puzzles can be in: from folders with a `language.toml`, and from the admin."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import get_language

from games.cache import cached, discard
from games.rules import language_fields
from games.rules.alphabet import Alphabet, key_character
from games.rules.language_fields import GAP as GAP
from games.rules.language_fields import LanguageError as LanguageError

OLDER_THAN_THE_FORM = "countries de en es fr he it ja nl pl pt ru tr".split()  # noqa: SIM905
"""No admin can have taken these folders' codes, so finding their languages needs no query."""


@dataclass(frozen=True, eq=False)
class Language:
    """What a `language.toml` says. docs/reference.md describes the fields."""

    code: str
    tag: str
    name: str
    alphabet: Alphabet
    keyboard: tuple[str, ...]
    """Its rows, each with one character for a key. `alphabet.written` gives that key's letter."""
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


class Languages(Mapping[str, Language]):
    """The site's languages by code. An admin's wins over a folder that came later with its code."""

    def __init__(self, in_folders: dict[str, Language]) -> None:
        self.in_folders = in_folders

    def __getitem__(self, code: str) -> Language:
        if code in OLDER_THAN_THE_FORM and code in self.in_folders:
            return self.in_folders[code]
        if code not in self.in_folders and code not in _added():
            reload_languages()  # another worker may just have added it
        return _added().get(code) or self.in_folders[code]

    def __iter__(self) -> Iterator[str]:
        return iter(self.in_folders | _added())

    def __len__(self) -> int:
        return len(self.in_folders | _added())

    def is_overridden(self, code: str) -> bool:
        """Whether an admin's language hides a folder's, whose words may not fit its letters."""
        return code in self.in_folders and self[code] is not self.in_folders[code]


@cache
def languages() -> Languages:
    paths = fixture_files("language.toml")
    return Languages({code: _read(code, path) for code, path in paths.items()})


@cached(size=1)
def _added() -> dict[str, Language]:
    rows = apps.get_model("games", "Language").objects.all()  # the models import this module
    return {row.code: parse_language(row.code, row.as_toml_fields(), strict=False) for row in rows}


def reload_languages() -> None:
    """Make this worker read the admin's languages again now, and not within a few seconds."""
    discard(_added)


def interface_language() -> str:
    """The code of the language that the player reads, without its region: "pt", not "pt-br"."""
    return get_language().partition("-")[0]


def language_choices() -> list[tuple[str, str]]:
    return [(code, language.name) for code, language in languages().items()]


def parse_language(code: str, fields: Mapping[str, Any], *, strict: bool = True) -> Language:
    """Make a language from the fields of a `language.toml`, or raise LanguageError.

    Unless `strict`, it lets pass the slips that spoil no game, as folders always could have them.
    """
    checked = language_fields.check(fields, strict=strict)
    return Language(
        code=code,
        tag=fields.get("tag") or code,
        name=fields["name"],
        alphabet=Alphabet(
            checked.letters,
            checked.folds,
            checked.capitals,
            bool(fields.get("keeps_capitals")),
            checked.finals,
        ),
        keyboard=tuple("".join(map(key_character, row)) for row in checked.keyboard),
        direction=fields.get("direction") or "ltr",
        uses_input_method=bool(fields.get("input_method")),
        credit=fields.get("credit") or {},
    )


def _read(code: str, path: Path) -> Language:
    try:
        return parse_language(code, read_toml(path, "name", "letters", "keyboard"), strict=False)
    except LanguageError as error:
        raise ImproperlyConfigured(f"{path}: {error}") from None
