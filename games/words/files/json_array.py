"""Reads a JSON array of words, of objects or of rows."""

import json
import re
from itertools import islice
from typing import Any

from games.models import Role
from games.words.files import names
from games.words.files.table import FileError, Line, Table, check_rows

MAX_KEYS = 50
ROLE_ORDER: list[str | None] = [Role.BLOCKED, Role.ANSWER, Role.GUESS]

_COMMENT = re.compile(r"^[ \t]*//.*", re.MULTILINE)
_OPENING = re.compile(r"""\s*(\[\s*(["'{\[\]]|(-?[\d.]+|true|false|null)\s*,)|\{\s*["'}])""")


def is_json(text: str) -> bool:
    """A title in brackets is not."""
    return bool(_OPENING.match(_COMMENT.sub("", text[:4096])))


def read(text: str) -> Table:
    items = _items(_parse(_COMMENT.sub("", text)))
    check_rows(len(items))
    keys: list[str] | None = None
    if any(isinstance(item, dict) for item in items):
        found = dict.fromkeys(key for item in items if isinstance(item, dict) for key in item)
        keys = list(islice(found, MAX_KEYS))
    elif not any(isinstance(item, list) for item in items):
        keys = [names.WORD]
    lines = (Line(number, _cells(item, keys)) for number, item in enumerate(items, 1))
    return Table([line for line in lines if any(line.cells)], names=keys, unit="Item")


def _parse(text: str) -> Any:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    try:
        try:
            return decoder.decode(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            try:  # JSON Lines
                return [decoder.decode(line) for line in text.split("\n") if line.strip()]
            except json.JSONDecodeError:
                raise error from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise FileError(f"This is not valid JSON: see {where} ({error.msg}).") from None
    except RecursionError:
        raise FileError("The JSON is nested too deeply. Use an array of words.") from None


def _items(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    arrays = {key: value for key, value in document.items() if isinstance(value, list)}
    if arrays and all(map(names.role, arrays)):
        # The first mention of a word stands, and a list of guesses often repeats the answers.
        ranked = sorted(arrays, key=lambda role: ROLE_ORDER.index(names.role(role)))
        return [
            {names.ROLE: role} | (item if isinstance(item, dict) else {names.WORD: item})
            for role in ranked
            for item in arrays[role]
        ]
    if len(arrays) == 1:
        return arrays.popitem()[1]
    raise FileError('The JSON must be one array of words, such as ["apple", "pear"].')


def _cells(item: Any, keys: list[str] | None) -> list[str]:
    if isinstance(item, dict):
        return [_text(item.get(key)) for key in keys or []]
    if keys is None:
        return [_text(value) for value in (item if isinstance(item, list) else [item])]
    return [_text(item) if names.column(key) in {names.WORD, names.TERM} else "" for key in keys]


def _text(value: Any) -> str:
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
