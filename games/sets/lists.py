"""Reads a pasted or uploaded list as a set's words, through the admin's reader and preview."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from games.languages import Language
from games.models import Role, WordList
from games.rules.alphabet import Alphabet
from games.rules.state import Entry
from games.sets.models import MAX_LENGTH, MAX_WORDS
from games.words.files import names, reader
from games.words.files.table import FileError
from games.words.lexicon import lexicon
from games.words.preview import Preview
from games.words.spelling import Unfit, quote, spell, tidy_clue

MAX_ROWS = 5 * MAX_WORDS
"""A longer list is refused unread. A shorter one is read, so the error can give its exact size."""


class ReadList:
    """A list once it is read: its usable `entries`, and the lines `left_out`. Raises FileError."""

    def __init__(
        self,
        data: bytes,
        language: Language,
        options: reader.Options | None = None,
        *,
        is_pasted: bool = False,
        taken: Collection[str] = (),
    ) -> None:
        """`taken` has the keys of the words that the set already holds."""
        if is_pasted:
            options = replace(options or reader.Options(), encoding="utf_8")
        try:
            self.preview = Preview(data, language, options, most_rows=MAX_ROWS)
        except reader.TooManyRows:
            message = _("That list is too long. A set can have up to %(limit)d words.")
            raise FileError(message % {"limit": MAX_WORDS}) from None
        self.preview.form.offer_only({names.WORD, names.CLUE, names.IGNORED})
        if is_pasted:
            del self.preview.form.fields["encoding"]
        reading = self.preview.reading
        self.entries: list[Entry] = []
        self.left_out = [*reading.rejected, *reading.duplicates, *reading.skipped]
        for listing in reading.words.values():
            try:
                self.entries.append(_listed(listing, language.alphabet, taken))
            except Unfit as unfit:
                self.left_out.append(reader.Remark(listing.line, str(unfit)))
        self.left_out.sort(key=lambda remark: remark.line)

    @property
    def is_clean(self) -> bool:
        """Whether the list was read in full, with no guess about its layout to check."""
        return not (self.left_out or self.preview.question or self.preview.reading.notes)

    @property
    def stamp(self) -> str:
        """A hash of how the list was read, which shows that the owner previewed this reading."""
        return hashlib.sha256(ascii([self.entries, self.left_out]).encode()).hexdigest()[:16]


def entry(word: str, clue: str, alphabet: Alphabet) -> Entry:
    """Check and tidy one word and its clue. Raises Unfit if a set cannot hold the word."""
    key, text = spell(word, alphabet)
    if len(key) > MAX_LENGTH:
        message = _("%(word)s is too long: words can have at most %(limit)d letters.")
        raise Unfit(message % {"word": quote(text), "limit": MAX_LENGTH})
    return Entry(key, text, " ".join(tidy_clue(clue).split()))


def lengths_without_dictionary(language: str, entries: Iterable[Entry]) -> list[int]:
    """Return the words' lengths that have no dictionary, where any spelling is accepted."""
    word_list = WordList.objects.dictionaries().get(language=language)
    lengths = sorted({len(each.key) for each in entries})
    return [length for length in lengths if lexicon(word_list.pk, length).takes_any_letters]


def _listed(listing: reader.Listing, alphabet: Alphabet, taken: Collection[str]) -> Entry:
    details = {"word": quote(listing.text)}
    if listing.role not in (None, Role.ANSWER):
        raise Unfit(_("The list marks %(word)s as not an answer.") % details)
    if listing.key in taken:
        raise Unfit(_("%(word)s is already in the set.") % details)
    return entry(listing.text, listing.clue or "", alphabet)
