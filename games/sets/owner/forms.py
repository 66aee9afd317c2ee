"""The forms that make, copy and edit a set. Each takes a list, pasted or uploaded."""

import secrets
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.editing import EditingForm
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
from games.web.forms import LineField
from games.web.requests import Request
from games.words.files import workbook
from games.words.files.table import FileError
from games.words.preview import OptionsForm
from games.words.spelling import identity

DEFAULT_TRIES = 6


class ListForm(forms.Form):
    """A set's name and a list of words, which may need a preview before it is saved."""

    name = LineField(label=_("Set name"), max_length=60)
    words = forms.CharField(
        label=_("Words"),
        required=False,
        strip=False,  # blank lines count towards line numbers
        widget=forms.Textarea({"rows": 8, "dir": "auto", "autocapitalize": "none"}),
        help_text=_(
            "Type one word per line, or paste from a spreadsheet. To add a clue, put it "
            "after a dash. Up to 200 words of 2 to 16 letters."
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
        self.upload: uploads.Upload | None = None
        self.list: ReadList | None = None
        self.is_corrected = False
        """True once the owner has chosen the list's columns, which are then no longer guessed."""
        self.limit_reached: limits.LimitReached | None = None

    def refuse_at_limit(self, reached: limits.LimitReached, field: str | None = None) -> None:
        self.limit_reached = reached
        self.add_error(field, reached.message)

    @property
    def entries(self) -> Sequence[Entry]:
        return [*self.held, *(self.list.entries if self.list else [])]

    def is_ready_to_save(self) -> bool:
        """Whether the form is valid, and its list needs no preview or has had one."""
        if not self.is_valid() or "redraw" in self.data or "preview" in self.data:
            return False
        if self.list is None:
            return True
        needs_no_look = self.list.is_clean and not self.is_corrected
        return needs_no_look or self.data.get("seen") == self.list.stamp

    def language_rules(self) -> Language | None:
        return languages()[self.word_set.language] if self.word_set else None

    def clean(self) -> None:
        try:
            self._read_list()
        except FileError as error:
            self.add_error("file" if self.upload else "words", str(error))
        except limits.LimitReached as reached:
            self.refuse_at_limit(reached, "file" if self.upload else "words")

    def _read_list(self) -> None:
        pasted = self.cleaned_data.get("words", "")
        self._take_upload()
        language = self.language_rules()
        if language is None or self.has_error("words") or self.has_error("file"):
            return
        if self.upload and pasted.strip():
            raise FileError(gettext("Choose a file or paste the words, not both."))
        if not self.upload and not pasted.strip():
            if self.word_set is None:
                raise FileError(gettext("Paste the words, or choose a file."))
            return
        data = self.upload.data if self.upload else pasted.encode()
        if data.startswith(workbook.SIGNATURES):  # each reading starts a process
            limits.WORKBOOKS.spend(self.request.user.pk)
        choices = OptionsForm(self.data)
        is_chosen = choices.has_changed() or "redraw" in self.data or "corrected" in self.data
        self.is_corrected = is_chosen and "seen" in self.data and not self.files
        self.list = ReadList(
            data,
            language,
            choices.options() if self.is_corrected else None,
            is_pasted=self.upload is None,
            taken={identity(entry.text) for entry in self.held},
        )
        if not self.list.entries:
            raise FileError(gettext("None of the words in this list can be used."))
        if len(self.entries) > MAX_WORDS:
            raise FileError(_too_many(len(self.entries)))

    def _take_upload(self) -> None:
        user_id = self.request.user.pk
        if file := self.cleaned_data.get("file"):
            self.upload = uploads.Upload(secrets.token_urlsafe(), file.name, file.read())
            uploads.keep(user_id, self.upload)
        elif token := self.data.get("kept"):
            self.upload = uploads.find(user_id, token)
            if self.upload is None:
                self.add_error("file", gettext("The uploaded file has expired. Choose it again."))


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
        if self.rows.is_bound and not self.rows.is_valid():
            message = gettext("Nothing is saved yet. Correct the words that are marked below.")
            self.add_error(None, message)
        elif not (self.has_error("words") or self.has_error("file")):
            self._merge_words()

    def _read_list(self) -> None:
        if self.list is None:  # the form is validated twice
            super()._read_list()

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
