"""The forms for leagues and challenges."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games import challenges, wording
from games.languages import interface_language
from games.models import Edition, League, WordList
from games.models.games import MAX_NICKNAME_LENGTH
from games.models.puzzles import CLASSIC
from games.models.words import MAX_CLUE_LENGTH, MAX_WORD_LENGTH
from games.rules.refusals import ForeignCharacter
from games.rules.state import Entry

JOINER = "\N{ZERO WIDTH JOINER}"  # part of many emoji


class LineField(forms.CharField):
    """One line that others will read, without the invisible characters that could disguise it."""

    def to_python(self, value: Any) -> str:
        line = " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
        return "".join(each for each in line if each.isprintable() or each == JOINER).strip(
            f" {JOINER}"
        )


class NicknameForm(forms.Form):
    nickname = LineField(label=_("Your nickname"), max_length=MAX_NICKNAME_LENGTH)


class LeagueForm(forms.ModelForm):  # type: ignore[type-arg]
    name = LineField(label=_("Name of the league"), max_length=60)

    class Meta:
        model = League
        fields = ["name", "skips_weekends"]


class NewLeagueForm(NicknameForm, LeagueForm):
    edition = forms.ModelChoiceField(
        Edition.objects.filter(is_active=True),
        label=_("Puzzle"),
        to_field_name="slug",
        required=False,
    )

    def __init__(self, *args: Any, offered: list[Edition], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Only these are shown, but whoever knows an unlisted edition's address may name it.
        self.fields["edition"].widget.choices = [(each.slug, each.label) for each in offered]

    def clean_edition(self) -> Edition:
        classic = Edition.objects.filter(is_active=True, slug=CLASSIC)
        edition: Edition | None = self.cleaned_data["edition"] or classic.first()
        if edition is None:
            raise forms.ValidationError(self.fields["edition"].error_messages["required"])
        return edition


class ChallengeForm(forms.Form):
    """Once valid, it has the `entry` to set and the `word_list` for its guesses."""

    word = forms.CharField(
        label=_("Your word"),
        help_text=_("4 to 11 letters. Names are fine."),
        max_length=MAX_WORD_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "dir": "auto"}),
    )
    clue = LineField(label=_("A clue, if you like"), max_length=MAX_CLUE_LENGTH, required=False)
    language = forms.ChoiceField(label=_("Language"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lists = sorted(
            challenges.dictionaries(), key=lambda each: each.slug != interface_language()
        )
        self.fields["language"].choices = [(each.slug, each.name) for each in self.lists]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        self.word_list, typed = self._word_list(), self.cleaned_data["word"]
        alphabet = self.word_list.alphabet
        try:
            key = alphabet.fold(typed)
        except ForeignCharacter as refusal:
            raise forms.ValidationError({"word": wording.refusal(refusal, alphabet)}) from None
        if not challenges.MIN_LENGTH <= len(key) <= challenges.MAX_LENGTH:
            message = ngettext(
                "That has %(count)d letter. Use 4 to 11.",
                "That has %(count)d letters. Use 4 to 11.",
                len(key),
            ) % {"count": len(key)}
            raise forms.ValidationError({"word": message})
        if challenges.is_blocked(self.word_list, key):
            raise forms.ValidationError({"word": gettext("That word cannot be set.")})
        self.entry = Entry(key, alphabet.lower(typed), self.cleaned_data["clue"])

    def _word_list(self) -> WordList:
        """The language chosen or, if none was, the first whose alphabet has the word's letters."""
        chosen = [each for each in self.lists if self.cleaned_data["language"] in ("", each.slug)]
        if not chosen:
            raise forms.ValidationError({"word": gettext("That word cannot be set.")})
        letters = set(unicodedata.normalize("NFC", self.cleaned_data["word"]))
        return next((each for each in chosen if letters <= each.alphabet.table.keys()), chosen[0])
