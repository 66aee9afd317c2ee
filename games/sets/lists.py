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
from games.words.spelling import Unfit, identity, quote, spell, tidy_clue

MAX_ROWS = 5 * MAX_WORDS
"""A longer list is refused unread. A shorter one is read, so the error can give its exact size."""


class ReadList:
    """A list once it is read. Raises FileError.

    `rows` has every line that might be a word, in the file's order. Those with no problem give the
    `entries`. `notes` says what no row does: how the list was read, and which cells were not.
    """

    def __init__(
        self,
        data: bytes,
        language: Language,
        options: reader.Options | None = None,
        *,
        is_pasted: bool = False,
        taken: Collection[str] = (),
    ) -> None:
        """`taken` has the `identity` of each word that the set already holds."""
        if is_pasted:
            options = replace(options or reader.Options(), encoding="utf_8")
        try:
            self.preview = Preview(data, language, options, as_written=True, most_rows=MAX_ROWS)
        except reader.TooManyRows:
            message = _("That list is too long. A set can have up to %(limit)d words.")
            raise FileError(message % {"limit": MAX_WORDS}) from None
        self.preview.form.offer_only({names.WORD, names.CLUE, names.IGNORED})
        if is_pasted:
            del self.preview.form.fields["encoding"]
        reading = self.preview.reading
        self.entries: list[Entry] = []
        self.rows: list[reader.Row] = []
        for row in reading.rows or []:
            try:
                if not row.problem:
                    listing = reading.words[identity(row.word)]
                    self.entries.append(_listed(listing, language.alphabet, taken))
                self.rows.append(row)
            except Unfit as unfit:
                self.rows.append(row._replace(problem=str(unfit)))
        problems = [reader.Remark(row.line, row.problem) for row in self.rows if row.problem]
        unread = [remark for remark in reading.skipped if remark not in problems]
        self.left_out = sorted(problems + unread, key=lambda remark: remark.line)
        self.notes = reading.notes + [remark.reason for remark in unread]

    @property
    def is_clean(self) -> bool:
        """Whether the list has the plain reading and no problem, and so may be saved unseen."""
        return not (self.left_out or self.preview.question or self.preview.reading.notes)

    @property
    def stamp(self) -> str:
        """A hash of how the list was read, which shows that the owner previewed this reading."""
        return hashlib.sha256(ascii([self.entries, self.left_out]).encode()).hexdigest()[:16]


def entry(word: str, clue: str, alphabet: Alphabet) -> Entry:
    """Check a word or phrase and its clue, keeping the spelling. Raises Unfit if it is unusable."""
    key, text = spell(word, alphabet.as_written)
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
    if identity(listing.text) in taken:
        raise Unfit(_("%(word)s is already in the set.") % details)
    return entry(listing.text, listing.clue or "", alphabet)
