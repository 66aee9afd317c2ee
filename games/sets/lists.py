"""Reads a pasted or uploaded list as a set's words, through the admin's reader and preview."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.languages import Language
from games.models import Role, WordList
from games.rules.alphabet import Alphabet
from games.rules.state import Entry
from games.sets.models import MAX_LENGTH, MAX_WORDS
from games.words.files import names, reader
from games.words.files.rows import Row, heading
from games.words.files.table import FileError, Line
from games.words.lexicon import lexicon
from games.words.preview import Preview
from games.words.spelling import Unfit, quote, spell, tidy_clue

MAX_ROWS = 2 * MAX_WORDS
"""A longer list is refused unread. A shorter one is previewed, where it can be cut down."""


class ReadList:
    """A list once it is read. Raises FileError.

    `rows` has every line that might be a word, in the file's order, for a `WordTable` to check.
    `notes` says what no row does: how the list was read, and which cells were not.
    """

    def __init__(
        self,
        data: bytes,
        language: Language,
        options: reader.Options | None = None,
        *,
        is_pasted: bool = False,
    ) -> None:
        if is_pasted:
            options = replace(options or reader.Options(), encoding="utf_8")
        self.rows: list[Row] = []

        def keep(row: Row) -> None:
            if row.listing and row.listing.role not in (None, Role.ANSWER):
                problem = _("The list marks %(word)s as not an answer.") % {"word": quote(row.word)}
                row = row._replace(problem=problem)
            self.rows.append(row)
            if len(self.rows) > MAX_ROWS:
                message = _("That list is too long. A set can have up to %(limit)d words.")
                raise FileError(message % {"limit": MAX_WORDS})

        alphabet = language.alphabet.as_written
        self.preview = Preview(data, language, options, alphabet=alphabet, on_row=keep)
        self.preview.form.offer_only({names.WORD, names.CLUE, names.IGNORED})
        if is_pasted:
            del self.preview.form.fields["encoding"]
        if _begins_with_title(self.rows):
            self.rows[0] = heading(Line(self.rows[0].line, [self.rows[0].word]))
        self.notes = self.preview.reading.notes + [why for row in self.rows for why in row.unread]

    @property
    def is_plain(self) -> bool:
        """Whether the list has the plain reading, which alone may be saved unseen."""
        return (not self.notes or self._is_bare()) and not self.preview.question

    def _is_bare(self) -> bool:
        """Whether all that is noted is that rows of single words were taken apart."""
        reading = self.preview.reading
        widths = {len(row.filled) for row in reading.grid}
        could_be_columns = len(reading.grid) > 1 and (len(widths) == 1 or max(widths) < 3)
        has_more = any(" " in row.word or row.clue for row in self.rows)
        is_all = reading.options.every_cell and len(self.notes) == 1
        return is_all and not (could_be_columns or has_more)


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


def _begins_with_title(rows: Sequence[Row]) -> bool:
    """Whether the first line could be a word but is unlike the rest, as "Spelling list" is."""
    if len(rows) < 3 or not rows[0].listing or rows[0].clue or rows[0].word[0].islower():
        return False
    first, second, third = rows[:3]
    is_set_apart = second.line - first.line > max(third.line - second.line, 1)
    is_unlike = all(row.clue or row.word[:1].islower() for row in (second, third))
    return is_set_apart or (" " in first.word and is_unlike and first.line < second.line)
