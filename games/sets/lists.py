"""Reads a pasted or uploaded list as a set's words, through the admin's reader and preview."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from games.languages import Language
from games.models import Role, WordList
from games.rules.alphabet import Alphabet
from games.rules.state import Entry
from games.sets.models import MAX_LENGTH, MAX_WORDS
from games.words.files import names, reader
from games.words.files.rows import Listing, Row
from games.words.files.table import FileError
from games.words.lexicon import lexicon
from games.words.preview import Preview
from games.words.spelling import Unfit, identity, quote, spell, tidy_clue

MAX_ROWS = 2 * MAX_WORDS
"""A longer list is refused unread. A shorter one is previewed, where it can be cut down."""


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
        found: list[Row] = []

        def keep(row: Row) -> None:
            found.append(row)
            if len(found) > MAX_ROWS:
                message = _("That list is too long. A set can have up to %(limit)d words.")
                raise FileError(message % {"limit": MAX_WORDS})

        alphabet = language.alphabet.as_written
        self.preview = Preview(data, language, options, alphabet=alphabet, on_row=keep)
        self.preview.form.offer_only({names.WORD, names.CLUE, names.IGNORED})
        if is_pasted:
            del self.preview.form.fields["encoding"]
        reading = self.preview.reading
        self.entries: list[Entry] = []
        self.rows: list[Row] = []
        first: dict[str, Row] = {}
        for row in found:
            problem = row.problem
            if row.listing and (twin := first.setdefault(identity(row.word), row)) is not row:
                problem = reader.repeats(row.word, twin.line, reading.unit)
            elif row.listing:
                try:
                    self.entries.append(_listed(row.listing, alphabet, taken))
                except Unfit as unfit:
                    problem = str(unfit)
            self.rows.append(row._replace(problem=problem))
        self.notes = reading.notes + [reason for row in found for reason in row.unread]
        self.left_out = [
            reader.Remark(row.line, reason)
            for row in self.rows
            for reason in [row.problem, *row.unread]
            if reason
        ]

    @property
    def is_clean(self) -> bool:
        """Whether the list has the plain reading and no problem, and so may be saved unseen."""
        is_plain = not self.notes or self._is_bare()
        return is_plain and not (self.left_out or self.preview.question)

    def _is_bare(self) -> bool:
        """Whether all that is noted is that rows of single words were taken apart."""
        reading = self.preview.reading
        could_be_pairs = len(reading.grid) > 1 and not any(row.filled[2:] for row in reading.grid)
        has_more = any(" " in row.word or row.clue for row in self.rows)
        is_all = reading.options.every_cell and len(self.notes) == 1
        return is_all and not (could_be_pairs or has_more)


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


def _listed(listing: Listing, alphabet: Alphabet, taken: Collection[str]) -> Entry:
    details = {"word": quote(listing.text)}
    if listing.role not in (None, Role.ANSWER):
        raise Unfit(_("The list marks %(word)s as not an answer.") % details)
    if identity(listing.text) in taken:
        raise Unfit(_("%(word)s is already in the set.") % details)
    return entry(listing.text, listing.clue or "", alphabet)
