"""The forms that make, copy and edit a set. Each takes a list, pasted or uploaded."""

from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.editing import EditingForm, fingerprint
from games.languages import Language, interface_language, languages
from games.models import WordList
from games.models.puzzles import MAX_TRIES
from games.rules.state import Entry
from games.sets import editing
from games.sets.lists import ReadList
from games.sets.models import MAX_WORDS, WordSet
from games.sets.owner import uploads
from games.sets.owner.word_merge import WordMerge, fingerprints
from games.sets.owner.word_rows import word_rows
from games.sets.owner.word_table import Row, WordTable, read_rows, sent_rows
from games.web.forms import LineField
from games.web.requests import Request
from games.words.files import workbook
from games.words.files.table import FileError
from games.words.preview import OptionsForm
from games.words.spelling import identity

DEFAULT_TRIES = 6
_CORRECT_THE_WORDS = _("Nothing is saved yet. Correct the words that are marked below.")


class ListForm(forms.Form):
    """A set's name and a list of words.

    Unless the list is plain and has no problem, it is shown as a table first. From then on the
    table holds the words, and the list is read again only if the owner changes it or its reading.
    """

    name = LineField(label=_("Set name"), max_length=60)
    words = forms.CharField(
        label=_("Words"),
        required=False,
        strip=False,  # blank lines count towards line numbers
        widget=forms.Textarea({"rows": 8, "dir": "auto", "autocapitalize": "none"}),
        help_text=_(
            "Type one word or phrase per line, or paste from a spreadsheet. To add a clue, put it "
            "after a dash. Up to 200 words or phrases of 2 to 16 letters."
        ),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        help_text=_("A spreadsheet (xlsx, xls, ods), CSV or plain text."),
    )

    def __init__(self, request: Request, word_set: WordSet | None = None, **kwargs: Any) -> None:
        if request.method == "POST":
            kwargs |= {"data": request.POST, "files": request.FILES}
        super().__init__(**kwargs)
        self.request, self.word_set = request, word_set
        self.held: Sequence[Entry] = ()
        """The words that the list will be added to."""
        self.list: ReadList | None = None
        """The list, if this request read it."""
        self.table: WordTable | None = None
        self.pasted_fingerprint = self.data.get("pasted", "")
        self.file_token = self.data.get("kept", "")
        self.limit_reached: limits.LimitReached | None = None

    def refuse_at_limit(self, reached: limits.LimitReached, field: str | None = None) -> None:
        self.limit_reached = reached
        self.add_error(field, reached.message)

    @property
    def entries(self) -> Sequence[Entry]:
        return [*self.held, *(self.table.entries if self.table else [])]

    def is_ready_to_save(self) -> bool:
        """Whether the form is valid, and its list needs no preview or has had one."""
        if not self.is_valid() or any(name in self.data for name in ("preview", "redraw", "swap")):
            return False
        if self.list is None or self.table is None:
            return True
        return self.list.is_plain and not (self.table.skipped or self._has_table())

    def language_rules(self) -> Language | None:
        return languages()[self.word_set.language] if self.word_set else None

    def clean(self) -> None:
        if self.table is None and (language := self.language_rules()):  # an edit is cleaned twice
            self._fill_table(language)
        if self.table is None:
            return
        if not self.table.entries and (self.list or not self.held):
            self.add_error(None, gettext("None of the words in this list can be used."))
        elif len(self.entries) > MAX_WORDS:
            self.add_error(None, _too_many(len(self.entries)))
        elif self.table.has_unseen_problem and not (self.list or "swap" in self.data):
            self.add_error(None, _CORRECT_THE_WORDS)

    def _has_table(self) -> bool:
        return "pasted" in self.data  # a field of the preview

    def _fill_table(self, language: Language) -> None:
        """Fill the table from the list if that is new, and otherwise as it was sent."""
        pasted = self.cleaned_data.get("words", "")
        pasted_fingerprint = fingerprint(pasted.strip().splitlines())
        is_new = bool(
            self.files or (pasted.strip() and pasted_fingerprint != self.pasted_fingerprint)
        )
        choices = OptionsForm(self.data)
        rows: Iterable[Row] = sent_rows(self.data)
        if is_new or choices.has_changed() or "redraw" in self.data or not self._has_table():
            field = "words" if pasted.strip() and not self.files else "file"
            try:
                self.list = self._read(pasted, language, None if is_new else choices)
            except FileError as error:
                self.add_error(field, str(error))
            except limits.LimitReached as reached:
                self.refuse_at_limit(reached, field)
        if self.list:
            rows, self.pasted_fingerprint = read_rows(self.list.rows), pasted_fingerprint
        if self.list or self._has_table():
            taken = {identity(entry) for entry in self.held}
            self.table = WordTable(rows, language.alphabet, taken)

    def _read(
        self, pasted: str, language: Language, choices: OptionsForm | None
    ) -> ReadList | None:
        """Read the file just chosen, or else the pasted words, or else the file that was kept."""
        user_id, file = self.request.user.pk, self.cleaned_data.get("file")
        if self.has_error("words") or self.has_error("file"):
            return None
        if file and pasted.strip():
            raise FileError(gettext("Choose a file or paste the words, not both."))
        if file or pasted.strip():
            data = file.read() if file else pasted.encode()
        elif self.file_token:
            if (data := uploads.find(user_id, self.file_token)) is None:
                raise FileError(gettext("The uploaded file has expired. Choose it again."))
        elif self.word_set is None or self._has_table():
            self.add_error("words", gettext("Paste the words, or choose a file."))
            return None
        else:
            return None
        if data.startswith(workbook.SIGNATURES):  # each reading starts a process
            limits.WORKBOOKS.spend(user_id)
        options = choices.options() if choices else None
        read = ReadList(data, language, options, is_pasted=bool(pasted.strip()))
        if file or pasted.strip():
            self.file_token = uploads.keep(user_id, data) if file else ""
        return read


class RulesForm(ListForm):
    """Adds the rules of play. A field that is left out of a POST gets its default."""

    tries = forms.IntegerField(
        label=_("Tries per word"),
        min_value=1,
        max_value=MAX_TRIES,
        initial=DEFAULT_TRIES,
        required=False,
    )
    is_shuffled = forms.BooleanField(label=_("Shuffle the words for each pupil"), required=False)
    first_letter_given = forms.BooleanField(label=_("Show the first letter"), required=False)
    dictionary_only = forms.BooleanField(
        label=_("Only accept guesses that are in the dictionary"),
        required=False,
        help_text=_(
            "If this is off, any spelling is accepted, and the results show pupils’ mistakes."
        ),
    )

    def clean_tries(self) -> int:
        return int(self.cleaned_data["tries"] or DEFAULT_TRIES)

    def options(self) -> editing.Options:
        given = self.cleaned_data
        return {
            "tries": given["tries"],
            "is_shuffled": given["is_shuffled"],
            "first_letter_given": given["first_letter_given"],
            "any_spelling": not given["dictionary_only"],
        }


class NewSetForm(RulesForm):
    language = forms.ChoiceField(label=_("Language of the words"))

    def __init__(self, request: Request) -> None:
        super().__init__(request, initial={"language": interface_language()})
        codes = WordList.objects.dictionaries().values_list("language", flat=True)
        choices = [(code, languages()[code].name) for code in codes]
        self.fields["language"].choices = choices  # type: ignore[attr-defined]

    def language_rules(self) -> Language | None:
        return languages().get(self.cleaned_data.get("language", ""))


class CopyForm(ListForm):
    with_class = forms.BooleanField(
        label=_("Keep pupils’ names and PINs"), required=False, initial=True
    )

    def __init__(self, request: Request, word_set: WordSet) -> None:
        super().__init__(request, word_set, initial={"name": word_set.name})
        self.fields["words"].label = gettext("New words (leave empty to keep the same words)")


class EditForm(EditingForm, RulesForm):
    """Edits a set. Once it is valid, `merged_entries` are the words that the set is to have."""

    def __init__(self, request: Request, word_set: WordSet) -> None:
        super().__init__(request, word_set)
        self.fields["words"].label = gettext("Add words")
        self.read_stored(word_set)
        self.word_fingerprints = fingerprints(self.stored_entries)
        if "shown_words" in self.data:
            self.word_fingerprints = dict(parse_qsl(self.data["shown_words"]))
        has_rows = "row-TOTAL_FORMS" in self.data  # without them, the words stay as they are
        self.rows = word_rows(word_set, self.stored_entries, request.POST if has_rows else None)
        self.held = self.rows.entries() if has_rows else self.stored_entries
        self.merged_entries: Sequence[Entry] = ()

    def read_stored(self, word_set: WordSet) -> None:
        self.initial = vars(word_set) | {"dictionary_only": not word_set.any_spelling}
        self.stored_entries = word_set.entries()

    def shown_words(self) -> str:
        return urlencode(self.word_fingerprints)

    def clean(self) -> None:
        super().clean()
        if self.non_field_errors() or self.has_error("words") or self.has_error("file"):
            return
        if self.rows.is_bound and not self.rows.is_valid():
            self.add_error(None, _CORRECT_THE_WORDS)
        else:
            self._merge_words()

    def _merge_words(self) -> None:
        merge = WordMerge(self.word_fingerprints, self.entries, self.stored_entries)
        self.word_fingerprints, self.merged_entries = merge.shown, merge.entries
        for conflict in merge.conflicts:
            self.add_error(None, conflict)
        if not merge.entries:
            self.add_error("words", gettext("A set needs at least one word."))
        elif len(merge.entries) > MAX_WORDS:
            self.add_error("words", _too_many(len(merge.entries)))


def _too_many(count: int) -> str:
    message = gettext("That would make %(count)d words. A set can have up to %(limit)d.")
    return message % {"count": count, "limit": MAX_WORDS}
