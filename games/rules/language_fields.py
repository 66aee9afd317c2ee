"""Checks the fields of a `language.toml`, which docs/reference.md describes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from games.rules.alphabet import key_character
from soldle.text import normalize

GAP = " "
"""An empty space in a keyboard's row."""
LONGEST_LETTER = 3


class LanguageError(ValueError):
    """A language's fields have a mistake. The message is one line that names it."""


class Fields(NamedTuple):
    letters: list[str]
    keyboard: list[list[str]]
    folds: dict[str, str]
    capitals: dict[str, str]
    finals: dict[str, str]


def check(given: Mapping[str, Any], *, strict: bool) -> Fields:
    """Return the fields that make the alphabet and the keyboard, or raise LanguageError."""
    if missing := [name for name in ("name", "letters", "keyboard") if not given.get(name)]:
        raise LanguageError(f"The language needs: {', '.join(missing)}.")
    for name in ("name", "tag", "direction"):
        if not isinstance(given.get(name, ""), str):
            raise LanguageError(f"The {name} must be text.")
    if not isinstance(given["keyboard"], list | tuple):
        raise LanguageError("The keyboard must be a list of rows.")
    _table(given, "credit")
    fields = Fields(
        _letters(given["letters"], "The letters"),
        [_letters(row, "Each row of the keyboard") for row in given["keyboard"]],
        *(_table(given, name) for name in ("folds", "capitals", "finals")),
    )
    if strict and (slip := next(_slips(fields, given), None)):
        raise LanguageError(slip)
    if fault := next(_faults(fields), None):
        raise LanguageError(fault)
    return fields


def _letters(value: object, subject: str) -> list[str]:
    if isinstance(value, str):
        return list(value)
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        return [normalize("NFC", each.strip()) or GAP for each in value]
    raise LanguageError(f"{subject} must be text, or a list of texts.")


def _table(given: Mapping[str, Any], name: str) -> dict[str, str]:
    table = given.get(name) or {}
    if isinstance(table, Mapping):
        texts = {
            key: "".join(value) if _is_characters(value) else value for key, value in table.items()
        }
        if all(isinstance(value, str) for value in texts.values()):
            return texts
    raise LanguageError(f"The {name} must be a table of texts.")


def _is_characters(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(x, str) and len(x) == 1 for x in value)


def _faults(fields: Fields) -> Iterator[str]:
    """Yield the mistakes with which no game could be played as it was meant."""
    letters, characters = set(fields.letters), set("".join(fields.letters))
    if GAP in characters:
        yield "A space cannot be a letter, or a part of one."
    owners: dict[str, str] = {}
    for letter in fields.letters:
        if len(letter) > LONGEST_LETTER:
            yield f"The letter {_quote(letter)} has more than {LONGEST_LETTER} characters."
        if (other := owners.setdefault(key_character(letter), letter)) != letter:
            yield f"The letters {_quote(other)} and {_quote(letter)} cannot be stored together."
    if odd := letters ^ {key for row in fields.keyboard for key in row if key != GAP}:
        yield f"The letters and the keyboard differ in {' '.join(sorted(odd))}."
    for target, forms in fields.folds.items():
        if not set(target) <= characters and set(forms) & characters:
            yield _no_letter(forms, target)
        if len(forms) > 1 and normalize("NFKC", target) == forms:
            yield f"{_quote(forms)} cannot count as {_quote(target)}: make it a letter instead."
    for form in fields.capitals:
        if len(form) == 1 and form not in characters | set("".join(fields.folds.values())):
            yield f"{_quote(form)} has a capital, but is not one of the letters."


def _slips(fields: Fields, given: Mapping[str, Any]) -> Iterator[str]:
    """Yield the mistakes that a game survives."""
    characters = set("".join(fields.letters))
    for letter in fields.letters:
        if not letter.isprintable():
            yield f"{letter!a} cannot be a letter, since it cannot be seen."
        if letter != letter.lower():
            yield f"{_quote(letter)} has a capital: write the letters small."
    for letter in _repeated(fields.letters):
        yield f"The letter {_quote(letter)} is listed twice."
    for letter in _repeated(key for row in fields.keyboard for key in row):
        yield f"The letter {_quote(letter)} is on the keyboard twice."
    for target, forms in fields.folds.items():
        if not set(target) <= characters:
            yield _no_letter(forms, target)
        for form in sorted(characters.intersection(forms)):
            yield f"{_quote(form)} is in the letters, so it cannot count as {_quote(target)}."
    for form in _repeated(form for forms in fields.folds.values() for form in sorted(set(forms))):
        yield f"{_quote(form)} cannot count as two different letters."
    for form, capital in fields.capitals.items():
        if len(form) == 1 and (len(capital) != 1 or capital in characters - {form}):
            yield f"The capital of {_quote(form)} must be one character that is no other letter."
        if len(form) != 1 and capital != "".join(fields.capitals.get(x, x.upper()) for x in form):
            yield f"{_quote(form)} takes the capital of each of its characters."
    for letter, final in fields.finals.items():
        if len(letter) != 1 or len(final) != 1 or final not in fields.folds.get(letter, ""):
            yield f"The final form {_quote(final)} must also count as {_quote(letter)}."
    if given.get("direction", "") not in ("", "ltr", "rtl"):
        yield "The direction must be ltr or rtl."


def _repeated(letters: Iterable[str]) -> list[str]:
    return [letter for letter, count in Counter(letters).items() if count > 1 and letter != GAP]


def _no_letter(forms: str, target: str) -> str:
    return f"{_quote(forms)} cannot count as {_quote(target)}, which is not one of the letters."


def _quote(text: str) -> str:
    return f"“{' '.join(text[:20].split())}”"
