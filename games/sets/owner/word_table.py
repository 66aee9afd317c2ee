"""A list's preview: a table of words and clues that the owner corrects before it is saved."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _

from accounts.editing import fingerprint
from games.rules.alphabet import Alphabet
from games.rules.state import Entry
from games.sets import lists
from games.words.files.rows import Row as ReadRow
from games.words.spelling import Unfit, identity, quote, showable


@dataclass
class Row:
    word: str
    clue: str
    problem: str = ""
    """Why the row is skipped."""
    is_set_aside: bool = False
    """Whether it may be a good word, as a header may, and so only needs a tick to be kept."""
    seen: str = ""
    """Its `fingerprint` on the page that sent it, if that page showed it as skipped."""

    @property
    def fingerprint(self) -> str:
        return fingerprint([self.word, self.clue])


def read_rows(rows: Iterable[ReadRow]) -> Iterator[Row]:
    for row in rows:
        yield Row(_one_line(row.word), _one_line(row.clue), row.problem, row.is_heading)


def sent_rows(data: Mapping[str, str]) -> Iterator[Row]:
    """Yield the rows of a table that was posted, swapped if that button was pressed."""
    for number in count(1):
        if f"word-{number}" not in data:
            return
        word, clue = (_one_line(data.get(f"{name}-{number}", "")) for name in ("word", "clue"))
        if "swap" in data and clue:
            word, clue = clue, word
        reason = "" if f"keep-{number}" in data else data.get(f"aside-{number}", "")
        yield Row(word, clue, reason, bool(reason), data.get(f"seen-{number}", ""))


class WordTable:
    """Checks each row. `entries` are the words of those that have no problem and are not empty."""

    def __init__(self, rows: Iterable[Row], alphabet: Alphabet, taken: Collection[str]) -> None:
        """`taken` has the `identity` of each word that the set already holds."""
        self.rows = list(rows)
        self.entries: list[Entry] = []
        self.has_unseen_problem = False
        listed = set()
        for row in (row for row in self.rows if row.word and not row.is_set_aside):
            try:
                entry = lists.entry(row.word, row.clue, alphabet)
                if identity(entry) in taken:
                    raise Unfit(_("%(word)s is already in the set.") % {"word": quote(entry.text)})
                if identity(entry) in listed:
                    raise Unfit(_("%(word)s is in the list twice.") % {"word": quote(entry.text)})
            except Unfit as unfit:
                row.problem = str(unfit)
                self.has_unseen_problem |= row.seen != row.fingerprint
                continue
            if row.problem:  # the reader's, about something other than the word or its clue
                row.is_set_aside = True
            else:
                self.entries.append(entry)
                listed.add(identity(entry))

    @property
    def skipped(self) -> list[Row]:
        return [row for row in self.rows if row.problem]


def _one_line(text: str) -> str:
    return " ".join(showable(text).split())
