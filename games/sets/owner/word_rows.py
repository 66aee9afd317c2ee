"""A set's words as rows to correct, reorder and remove."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.languages import languages
from games.models.words import MAX_CLUE_LENGTH, MAX_WORD_LENGTH
from games.rules.alphabet import Alphabet
from games.rules.state import Entry
from games.sets import lists
from games.sets.models import MAX_WORDS, WordSet
from games.words.spelling import Unfit, identity, quote


class WordRow(forms.Form):
    """One word of the edit page. Once valid, `entry` is the word, or None if it is removed."""

    place = forms.IntegerField(label=_("Position"), min_value=1, required=False)
    word = forms.CharField(
        label=_("Word"),
        max_length=MAX_WORD_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocapitalize": "none"}),
    )
    clue = forms.CharField(
        label=_("Clue"),
        max_length=MAX_CLUE_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "auto", "placeholder": _("Clue")}),
    )
    remove = forms.BooleanField(label=_("Remove"), required=False)

    def __init__(self, *args: Any, alphabet: Alphabet, **kwargs: Any) -> None:
        # Otherwise, if the set has shrunk meanwhile, the formset would skip unchanged extra rows.
        kwargs["empty_permitted"] = False
        super().__init__(*args, **kwargs)
        for field in self.fields.values():  # or Back could put a tick on the word now in this row
            field.widget.attrs["autocomplete"] = "off"
        self.alphabet = alphabet
        self.entry: Entry | None = None

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors and given["word"] and not given["remove"]:
            try:
                self.entry = lists.entry(given["word"], given["clue"], self.alphabet)
            except Unfit as unfit:
                self.add_error("word", str(unfit))


class BaseWordRows(forms.BaseFormSet):  # type: ignore[type-arg]
    def clean(self) -> None:
        listed = set()
        for row in (row for row in self.forms if row.entry):
            if identity(row.entry) in listed:
                message = gettext("%(word)s is already in the set.")
                row.add_error("word", message % {"word": quote(row.entry.text)})
            listed.add(identity(row.entry))

    def entries(self) -> list[Entry]:
        """Return the words in their new order. Renumbered ones move, and the rest shift along."""
        self.is_valid()
        staying, moving = [], []
        for drawn_at, row in enumerate(self.forms, 1):
            position = row.cleaned_data.get("place") or drawn_at
            if position == drawn_at:
                staying.append(row)
            else:
                moving.append((min(position, MAX_WORDS), row))
        for position, row in sorted(moving, key=lambda move: move[0]):
            staying.insert(position - 1, row)
        return [row.entry for row in staying if row.entry]


def word_rows(word_set: WordSet, entries: list[Entry], data: QueryDict | None) -> BaseWordRows:
    rows = forms.formset_factory(
        WordRow, BaseWordRows, extra=0, max_num=MAX_WORDS, absolute_max=MAX_WORDS, validate_max=True
    )
    initial = [
        {"place": position, "word": entry.text, "clue": entry.clue}
        for position, entry in enumerate(entries, 1)
    ]
    alphabet = languages()[word_set.language].alphabet
    return rows(data, initial=initial, prefix="row", form_kwargs={"alphabet": alphabet})  # type: ignore[return-value]
