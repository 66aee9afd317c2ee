"""A word file as a grid with menus, where a person corrects how it is read.

`templates/words/grid.html` draws it. Neither needs the admin.
"""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.languages import Language
from games.words.files import names, reader
from games.words.files.decoding import ENCODINGS
from games.words.files.table import MAX_COLUMNS
from games.words.spelling import showable

COLUMNS = {
    names.WORD: gettext_lazy("Word"),
    names.CLUE: gettext_lazy("Clue"),
    names.DEFINITION: gettext_lazy("Definition"),
    names.ROLE: gettext_lazy("Role"),
    names.FREQUENCY: gettext_lazy("Frequency"),
    names.IGNORED: gettext_lazy("Ignore"),
    names.SUGGESTED: gettext_lazy("May be suggested"),
    names.LATITUDE: gettext_lazy("Latitude"),
    names.LONGITUDE: gettext_lazy("Longitude"),
    names.STANDS_FOR: gettext_lazy("Another name for"),
}


class OptionsForm(forms.Form):
    """The choices of how to read a file.

    Each field also posts its initial value, so `has_changed` works with nothing stored.
    """

    meanings = COLUMNS

    sheet = forms.CharField(label=gettext_lazy("Sheet"), strip=False, widget=forms.Select)
    encoding = forms.ChoiceField(label=gettext_lazy("Encoding"), choices=ENCODINGS)
    has_header = forms.BooleanField(label=gettext_lazy("The first row is a header"))
    every_cell = forms.BooleanField(label=gettext_lazy("Every cell is a word"))

    def __init__(self, data: Any = None, *, reading: reader.Reading | None = None) -> None:
        """Give `reading` to draw the form, or `data` to read it."""
        super().__init__(data)
        if reading:
            count = len(reading.options.columns)
            self.initial = vars(reading.options) | {
                f"column_{index}": meaning for index, meaning in enumerate(reading.options.columns)
            }
            self.fields["sheet"].widget.choices = [(name, name) for name in reading.sheets]
            del self.fields["encoding" if reading.sheets else "sheet"]
        else:
            count = sum(f"column_{index}" in data for index in range(MAX_COLUMNS))
        self.columns = [f"column_{index}" for index in range(count)]
        for number, name in enumerate(self.columns, 1):
            label = _("Column %(number)d") % {"number": number}
            self.fields[name] = forms.ChoiceField(label=label, choices=self.meanings)
        for field in self.fields.values():
            field.required, field.show_hidden_initial = False, True

    def menus(self) -> list[forms.BoundField]:
        return [self[name] for name in self.columns]

    def offer_only(self, meanings: set[str]) -> None:
        """Shorten each menu to these, and whatever its column is now read as."""
        for name in self.columns:
            offered = {*meanings, self.initial[name]}
            self.fields[name].widget.choices = [
                choice for choice in COLUMNS.items() if choice[0] in offered
            ]

    def options(self) -> reader.Options:
        """Return the chosen options. A new sheet or encoding has its columns guessed again."""
        if not self.is_valid():
            return reader.Options()
        given, changed = self.cleaned_data, set(self.changed_data)
        if not self.columns or changed & {"sheet", "encoding"}:
            return reader.Options(sheet=given["sheet"], encoding=given["encoding"])
        # To choose what a column holds is to say that not every cell is a word.
        has_chosen = "every_cell" not in changed and bool(changed & set(self.columns))
        return reader.Options(
            columns=tuple(given[name] or names.IGNORED for name in self.columns),
            every_cell=given["every_cell"] and not has_chosen,
            has_header=given["has_header"],
            sheet=given["sheet"],
            encoding=given["encoding"],
        )


class Preview:
    """A file as it was read, with the form that corrects the reading.

    Raises FileError only for a file that no choice of columns would make readable.
    """

    def __init__(
        self, data: bytes, language: Language, options: reader.Options | None, **rules: Any
    ) -> None:
        """`rules` are the keyword arguments of `reader.read`."""
        self.question = ""
        try:
            self.reading = reader.read(data, language, options, **rules)
        except reader.Unsure as unsure:
            self.reading, self.question = unsure.reading, str(unsure)
        self.form = OptionsForm(reading=self.reading)

    @property
    def is_ready(self) -> bool:
        return bool(self.reading.words) and not self.question

    @property
    def grid(self) -> list[tuple[int, list[tuple[str, bool]]]]:
        """Each row's number, and its cells with whether they are read."""
        options = self.reading.options
        is_read = [options.every_cell or each != names.IGNORED for each in options.columns]
        return [
            (
                line.number,
                [(showable(line.cell(index)), flag) for index, flag in enumerate(is_read)],
            )
            for line in self.reading.grid
        ]
