"""Reads an array of words, of objects or of rows: in JSON, or in a script."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from games.models import Role
from games.words.files import names
from games.words.files.table import FileError, Line, Table, check_rows

MAX_KEYS = 50
ROLE_ORDER: list[str | None] = [Role.BLOCKED, Role.ANSWER, Role.GUESS]

_COMMENT = re.compile(r"^[ \t]*//.*", re.MULTILINE)
_JSON = re.compile(r"""\s*(\[\s*(["{\[\]]|(-?[\d.]+|true|false|null)\s*,)|\{\s*["'}])""")
_SCRIPT = re.compile(r"""(\A\s*\[\s*'|=\s*(new Set\()?\[\s*([\[{]\s*(\w+: *)?)?["'`])""")
_COMMENT_OR_STRING = re.compile(r"""//.*|#.*|/\*.*?(?:\*/|$)|(["'`])((?:\\.|[^\\])*?)(?:\1|$)""")


def read(text: str, notes: list[str]) -> Table | None:
    """Read the text as an array. None if it is not one, like a list with a title in brackets."""
    opening = _COMMENT.sub("", text[:4096])
    if not _JSON.match(opening):
        if not _SCRIPT.search(opening):
            return None
        notes.append(_("This looks like a script, so only the text in quotes was read."))
        return Table(lambda: _strings(text))
    items = _items(_parse(_COMMENT.sub("", text)))
    check_rows(len(items))
    found = dict.fromkeys(key for item in items if isinstance(item, dict) for key in item)
    keys = list(islice(found, MAX_KEYS))

    def lines() -> Iterator[Line]:
        for number, item in enumerate([keys, *items]):
            if any(cells := [_text(value) for value in _values(item, keys if number else [])]):
                yield Line(number, cells)

    if keys or any(isinstance(item, list) for item in items):
        return Table(lines, has_header=any(map(str.strip, keys)) or None, has_items=True)
    return Table(lines, columns=(names.WORD,), has_header=False, has_items=True)


def _strings(script: str) -> Iterator[Line]:
    check_rows(script.count("\n"))
    for number, line in enumerate(script.splitlines(), 1):
        strings = [text.strip() for quote, text in _COMMENT_OR_STRING.findall(line) if quote]
        if any(strings):
            yield Line(number, [re.sub(r"""\\(['"])""", r"\1", text) for text in strings])


def _parse(text: str) -> Any:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    try:
        if re.match(r"\s*[{\[].*[}\]]\s*\n[{\[]", text[:4096]):  # JSON Lines
            return decoder.decode("[" + re.sub(r"(?<=\S)(?=[ \r]*\n\s*\S)", ",", text) + "]")
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        message = _("This is not valid JSON: see line %(line)d, column %(column)d.")
        raise FileError(message % {"line": error.lineno, "column": error.colno}) from None
    except RecursionError:
        return {}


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
    raise FileError(_('The JSON must be one array of words, such as ["apple", "pear"].'))


def _values(item: Any, keys: list[str]) -> list[Any]:
    """Return an item's cells. A value with no column goes last, so that it is noted as unread."""
    if isinstance(item, dict):
        return [*map(item.get, keys), *(value for key, value in item.items() if key not in keys)]
    if not keys:
        return item if isinstance(item, list) else [item]
    row = [item if names.column(key) in {names.WORD, names.TERM} else None for key in keys]
    return row if item in row else [*row, item]


def _text(value: Any) -> str:
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
