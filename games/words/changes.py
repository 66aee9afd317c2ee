"""The values that an import replaces, and whether a spreadsheet seems to have converted them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.rules.alphabet import Alphabet
from games.words.store import Row

TEXT_FIELDS = ("clue", "definition")
_SPREADSHEETS_OWN = re.compile(
    r"""\#(NAME\?|VALUE!|REF!|DIV/0!|N/A|ERROR!) | Err:\d+  # a formula that failed
    | -?\d([.,]\d+)?E[+-]\d+                              # a long number
    | \d\d?-[A-Z][a-z]{2} | [A-Z][a-z]{2}-\d\d            # 1/2 or 3-4, taken for a date
    """,
    re.VERBOSE,
)
_NUMBER_OR_DATE = re.compile(r"-?\d[\d.,:/ -]*(%|[AP]M)?")
_PLAIN_INTEGER = re.compile(r"-?[1-9]\d{0,10}")  # which no spreadsheet alters


class Change(NamedTuple):
    word: str
    field: str
    old: object
    new: object

    @property
    def seems_converted(self) -> bool:
        """Whether the new text looks like a spreadsheet's work, such as 7 in place of 007."""
        if self.field not in TEXT_FIELDS:
            return False
        old, new = str(self.old), str(self.new)
        if _SPREADSHEETS_OWN.fullmatch(new) or (new in ("TRUE", "FALSE") and old.upper() == new):
            return True
        has_digit = any(character.isdigit() for character in old)
        return bool(
            has_digit and _NUMBER_OR_DATE.fullmatch(new) and not _PLAIN_INTEGER.fullmatch(old)
        )


def between(old: Row, new: Row, alphabet: Alphabet) -> Iterator[Change]:
    for field, before, after in zip(Row._fields, old, new, strict=True):
        if before != after:
            if field == "stands_for":
                before, after = alphabet.written(old.stands_for), alphabet.written(new.stands_for)
            yield Change(old.text, field, before, after)


def texts_of(new: Row) -> Iterator[Change]:
    """Return a new word's clue and definition, as changes from nothing."""
    for field in TEXT_FIELDS:
        if text := getattr(new, field):
            yield Change(new.text, field, "", text)
