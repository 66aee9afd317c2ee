"""Checks text for rude words, using the `decency.toml` in each language's fixtures folder."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext as _

from games import shipped
from games.languages import fixture_files, interface_language, languages, read_toml
from games.models.site import current_site
from games.rules.disguises import fold, unaccented
from games.rules.rudeness import Filter, RudeWords
from soldle.text import LONGEST, normalize

MAX_LENGTH = LONGEST
ERROR_CODE = "rude"


def is_rude(text: str, language: str = "") -> bool:
    """Whether free text has a rude word of any language, whatever the site's switch says.

    Given the text's `language`, its everyday words pass even if they are rude in another, and its
    words that are harmless elsewhere do not. Raises ValueError for a text over MAX_LENGTH.
    """
    if len(text) > MAX_LENGTH:
        raise ValueError(f"Only {MAX_LENGTH} characters can be checked at once.")
    return word_filter().is_rude(text, language)


def is_rude_word(key: str, language: str) -> bool:
    """Whether a word of a list or a board, folded by its alphabet, is rude in its own language."""
    words = word_filter().lists.get(language)
    return words is not None and words.has_key(languages()[language].alphabet.written(key))


def refuses_word(key: str, language: str) -> bool:
    """Whether the site is family-safe and this word is rude."""
    return current_site().family_safe and is_rude_word(key, language)


def validate_decent(text: str, language: str = "") -> None:
    """A form validator that refuses rude text. `language` defaults to the interface's."""
    MaxLengthValidator(MAX_LENGTH)(text)
    if is_rude(text, language or interface_language()):
        message = _(
            "That could be read as rude, and this site is for all ages. Try something else."
        )
        raise ValidationError(message, code=ERROR_CODE)


def validate_if_family_safe(text: str, language: str = "") -> None:
    if current_site().family_safe:
        validate_decent(text, language)


@cache
def word_filter() -> Filter:
    files = {
        code: path
        for code, path in fixture_files("decency.toml").items()
        if not (shipped.has(path) and shipped.is_own_language(code))
    }
    return Filter({code: _read(files[code]) for code in languages().in_folders if code in files})


def _read(path: Path) -> RudeWords:
    data = read_toml(path)
    endings = data.pop("endings", {})
    names = [field.name for field in fields(RudeWords)]
    if unknown := [name for name in data if name not in names or not isinstance(data[name], str)]:
        raise ImproperlyConfigured(
            f"{path}: {unknown[0]} is not one of {', '.join(names)}, with a string of words."
        )
    try:
        lists = {name: frozenset(_expand(text, endings)) for name, text in data.items()}
    except KeyError as error:
        raise ImproperlyConfigured(f"{path}: [endings] has no {error}.") from None
    # The list's blocked words are slurs. Without its accents, one may be another language's word.
    slurs = _blocked(path.with_name("blocked.txt"))
    bare = {"".join(map(unaccented, slur)) for slur in slurs} - slurs
    lists["local"] = lists.get("local", frozenset()) | bare
    lists["words"] = lists.get("words", frozenset()) | (slurs - lists["local"])
    return RudeWords(**lists)


def _expand(text: str, endings: dict[str, str]) -> Iterator[str]:
    """Yield a list's words. `root+name` takes each ending of that name; `two_words` is a phrase."""
    for entry in text.split():
        root, _plus, name = normalize("NFC", entry).partition("+")
        for ending in endings[name].split() if name else [""]:
            word = fold(root + ending.strip("-"))
            yield from {word.replace("_", " "), word.replace("_", "")}


def _blocked(path: Path) -> set[str]:
    lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
    return {fold(line.split()[0]) for line in lines if line.strip() and not line.startswith("#")}
