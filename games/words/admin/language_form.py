"""The form that adds or edits a language."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from games.languages import Language, LanguageError, languages, parse_language
from games.models import Language as AddedLanguage
from games.models import WordList
from games.rules.alphabet import SEPARATORS, Alphabet
from games.rules.language_fields import LONGEST_LETTER
from soldle.text import normalize

MOST_LETTERS, MOST_ROWS, MOST_KEYS_IN_A_ROW = 80, 9, 12
CODE = re.compile(r"[a-z]{2,}(-[a-z0-9]+)*")
BETWEEN_LETTERS = re.compile(r"[\s,;=:،，、]+")
ALPHABET_FIELDS = ["letters", "keyboard", "folds", "capitals", "direction"]


class LanguageForm(forms.ModelForm):  # type: ignore[type-arg]
    drawn: Language | None = None
    """The language as it was typed, if its letters and keyboard have no mistake."""

    class Meta:
        model = AddedLanguage
        fields = ["code", "name", *ALPHABET_FIELDS]
        widgets = {
            name: forms.Textarea(
                {"rows": rows, "dir": "auto", "spellcheck": "false", "autocapitalize": "none"}
            )
            for name, rows in {"letters": 3, "keyboard": 4, "folds": 3, "capitals": 2}.items()
        }
        help_texts = {
            "code": "Its standard code, such as cy for Welsh.",
            "name": "As its speakers write it, such as Cymraeg.",
            "letters": "In alphabetical order, separated by spaces: a b c ch d dd. "
            "Each is one tile and one key.",
            "keyboard": "Optional. A row on each line, from left to right, with every letter once.",
            "folds": "Optional. On each line, a letter and the forms that count as it: a â á.",
            "capitals": "Optional. On each line, a letter and its capital: i İ.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["direction"].required = False

    @property
    def is_preview(self) -> bool:
        return "_preview" in self.data

    def is_valid(self) -> bool:
        """A preview is never valid, so the admin shows the form again and saves nothing."""
        return super().is_valid() and not self.is_preview

    def alphabet_errors(self) -> list[str]:
        names = [*ALPHABET_FIELDS, NON_FIELD_ERRORS]
        return [str(error) for name in names for error in self.errors.get(name, [])]

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"].lower().replace("_", "-")
        if code == self.instance.code:
            return code
        if not CODE.fullmatch(code):
            raise ValidationError("Use the letters a to z, as in cy or sr-latn.")
        if self.instance.pk and self.instance.has_words():
            raise ValidationError("The code can’t change, because this language has words.")
        if taken := languages().get(code):
            raise ValidationError(f"This site already has {taken.name}, with the code {code}.")
        if word_list := WordList.objects.filter(slug=code).first():
            raise ValidationError(
                f"The word list “{word_list}” has the slug {code}, which the language’s own list "
                "needs. Change that list’s slug first."
            )
        return code

    def clean_letters(self) -> str:
        typed = _split(self.cleaned_data["letters"])
        typed = list(typed[0]) if len(typed) == 1 else typed
        if signs := [each for each in "".join(typed) if not _may_be_in_a_letter(each)]:
            raise ValidationError(f"{signs[0]!r} is not a letter. Write out every letter.")
        if repeated := [each for each in typed if typed.count(each) > 1]:
            raise ValidationError(f"“{repeated[0]}” is listed twice.")
        letters = list(dict.fromkeys(map(_small, typed)))  # "A a B b" names each letter once
        if not 2 <= len(letters) <= MOST_LETTERS:
            raise ValidationError(f"A language can have 2 to {MOST_LETTERS} letters.")
        longest = max(letters, key=len)
        if len(longest) > LONGEST_LETTER or all(len(each) > 1 for each in letters):
            raise ValidationError(
                f"“{longest}” looks like several letters. Put a space after each, as in a b c ch."
            )
        return " ".join(letters)

    def clean_keyboard(self) -> str:
        rows = self._rows("keyboard")
        if len(rows) > MOST_ROWS or any(len(row) > MOST_KEYS_IN_A_ROW for row in rows):
            raise ValidationError(
                f"A phone has room for {MOST_ROWS} rows of {MOST_KEYS_IN_A_ROW} keys. "
                "Put each row on a line of its own."
            )
        return "\n".join(" ".join(map(_small, row)) for row in rows)

    def clean_folds(self) -> str:
        folds: dict[str, list[str]] = {}
        for row in self._rows("folds") + self._apostrophes():
            if marked := [form for form in row[1:] if any(map(_is_accent, form[1:]))]:
                raise ValidationError(
                    f"“{marked[0]}” is several characters, so it can only be a letter of its own."
                )
            letter, others = _small(row[0]), _small("".join(row[1:]))
            if not others:
                raise ValidationError(f"After “{letter}”, add the forms that count as it.")
            folds.setdefault(letter, []).extend(others)
        return "\n".join(" ".join([letter, *others]) for letter, others in folds.items())

    def clean_capitals(self) -> str:
        rows = self._rows("capitals")
        if not rows and {"i", "ı"} <= set(self.cleaned_data.get("letters", "")):
            return "i İ\nı I"  # or both would have the capital I
        if odd := [" ".join(row) for row in rows if len(row) != 2]:
            raise ValidationError(f"“{odd[0]}” is not one letter and its capital, as in i İ.")
        return "\n".join(map(" ".join, rows))

    def clean_direction(self) -> str:
        return str(self.cleaned_data["direction"] or self.instance.direction)

    def clean(self) -> None:
        if self.alphabet_errors():
            return
        typed = {name: self.cleaned_data[name] for name in ALPHABET_FIELDS}
        code = self.cleaned_data.get("code", "und")  # the standard code for "undetermined"
        try:
            language = parse_language(code, AddedLanguage(name=code, **typed).as_toml_fields())
        except LanguageError as error:
            raise ValidationError(str(error)) from None
        if self.instance.pk and self.instance.has_words():
            stored = parse_language(code, self.instance.as_toml_fields(), strict=False)
            _check_only_adds(stored.alphabet, language.alphabet)
        self.drawn = language

    def _apostrophes(self) -> list[list[str]]:
        """Return a row that lets a letter's apostrophe be typed in any form: phones curl it."""
        used = set(self.cleaned_data.get("letters", "")) & set(SEPARATORS["’"])
        if len(used) != 1 or used & set(self.cleaned_data["folds"]):
            return []
        return [[*used, *(form for form in SEPARATORS["’"] if form not in used)]]

    def _rows(self, name: str) -> list[list[str]]:
        """Return each line's parts. A line with no separator has one for each character."""
        letters = self.cleaned_data.get("letters", "").split()
        rows = filter(None, map(_split, self.cleaned_data[name].splitlines()))
        return [row if row[1:] or _small(row[0]) in letters else list(row[0]) for row in rows]


def _split(text: str) -> list[str]:
    return [part for part in BETWEEN_LETTERS.split(normalize("NFC", text)) if part]


def _small(letter: str) -> str:
    if "İ" in letter:
        raise ValidationError("Use small letters here, since I could mean i or ı.")
    return letter.lower()


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _may_be_in_a_letter(character: str) -> bool:
    """Whether it is a letter, an accent or an apostrophe, as in Breton c’h."""
    return character.isalpha() or _is_accent(character) or character in SEPARATORS["’"]


def _check_only_adds(old: Alphabet, new: Alphabet) -> None:
    """Refuse an edit unless everything that could be typed before gives the same tiles."""
    if problem := next(_changes(old, new), None):
        raise ValidationError(
            f"{problem}, because this language has words. If nobody has played yet, you can "
            "delete its editions and word lists, and then make this change."
        )


def _changes(old: Alphabet, new: Alphabet) -> Iterator[str]:
    for letter in old.letters:
        if letter not in new.letters:
            yield f"The letter “{old.written(letter)}” can’t be removed"
    for form, plain in old.for_phrases.table.items():
        if new.for_phrases.table.get(form) != plain:
            yield f"What “{form}” counts as can’t change"
    for letter in new.long_letters:
        if letter not in old.long_letters and set(letter) <= old.table.keys():
            yield f"“{letter}” can’t become one tile"
