"""Applies what an edit page did to a set's words, which another page may have changed since.

It is the rule of `accounts.editing`, with each word, and their order, in place of a field. A
word's key here is its `identity`.
"""

from collections.abc import Collection, Iterable, Sequence

from django.utils.translation import gettext as _

from accounts.editing import fingerprint
from games.rules.state import Entry
from games.words.spelling import identity, quote


def fingerprints(entries: Iterable[Entry]) -> dict[str, str]:
    return {identity(entry): fingerprint([entry.text, entry.clue]) for entry in entries}


class WordMerge:
    """Merges the words that a page `sent` with the `stored` ones. `shown` is what it began with."""

    def __init__(
        self, shown: dict[str, str], sent: Sequence[Entry], stored: Sequence[Entry]
    ) -> None:
        self.shown = dict(shown)
        """What to send with the page next, so that saving again settles each conflict its way."""
        self.conflicts: list[str] = []
        self._sent, self._stored = fingerprints(sent), fingerprints(stored)
        words = self._merge_words(sent, stored)
        self.entries = [words[key] for key in self._merge_order() if key in words]

    def _merge_words(self, sent: Sequence[Entry], stored: Sequence[Entry]) -> dict[str, Entry]:
        own, newer = ({identity(each): each for each in side} for side in (sent, stored))
        words = {}
        for key in own | newer:
            was, wanted, now = self.shown.get(key), self._sent.get(key), self._stored.get(key)
            if entry := (newer if wanted == was else own).get(key):
                words[key] = entry
            if len({was, wanted, now}) < 3:
                continue
            if now is None:
                del self.shown[key]
                self.conflicts.append(_removed(own[key]))
            else:
                self.shown[key] = now
                self.conflicts.append(_changed(newer[key]))
        return words

    def _merge_order(self) -> list[str]:
        common = self.shown.keys() & self._sent.keys() & self._stored.keys()
        was, wanted, now = (
            [key for key in keys if key in common]
            for keys in (self.shown, self._sent, self._stored)
        )
        if wanted == was:
            return _interleave(self._stored, self._sent)
        if now not in (was, wanted):
            self.shown = {key: self.shown[key] for key in now} | self.shown
            self.conflicts.append(
                _(
                    "The words were reordered while this page was open. "
                    "Save again to use your order."
                )
            )
        return _interleave(self._sent, self._stored)


def _interleave(leading: Collection[str], others: Iterable[str]) -> list[str]:
    """Return `leading`, with each key that it lacks put after the key before it in `others`."""
    keys, position = list(leading), 0
    for key in others:
        if key not in leading:
            keys.insert(position, key)
        position = keys.index(key) + 1
    return keys


def _removed(entry: Entry) -> str:
    message = _("%(word)s was removed while this page was open. Save again to put it back.")
    return message % {"word": quote(entry.text)}


def _changed(entry: Entry) -> str:
    message = _(
        "A word was saved as “%(word)s” while this page was open. Save again to use your version."
    )
    return message % {"word": f"{entry.text} – {entry.clue}" if entry.clue else entry.text}
