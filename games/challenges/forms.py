from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games import decency, wording
from games.challenges import creating
from games.languages import interface_language
from games.models import WordList
from games.models.words import MAX_CLUE_LENGTH, MAX_WORD_LENGTH
from games.rules import phrases
from games.rules.refusals import ForeignCharacter
from games.rules.state import Entry
from games.web.forms import LineField
from soldle.text import normalize


class ChallengeForm(forms.Form):
    """Sets a word. Once valid, it has the word as `entry`, and the `word_list` for guesses."""

    word = forms.CharField(
        label=_("Your word"),
        help_text=_("4 to 16 letters. Names and phrases are allowed."),
        max_length=MAX_WORD_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "dir": "auto"}),
    )
    clue = LineField(label=_("Clue (optional)"), max_length=MAX_CLUE_LENGTH, required=False)
    language = forms.ChoiceField(label=_("Language"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lists = sorted(
            creating.dictionaries(), key=lambda each: each.slug != interface_language()
        )
        self.fields["language"].choices = [(each.slug, each.name) for each in self.lists]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        self.word_list, typed = self._word_list(), self.cleaned_data["word"]
        alphabet = self.word_list.alphabet.for_phrases
        try:
            key = alphabet.fold(typed)
        except ForeignCharacter as refusal:
            raise forms.ValidationError({"word": wording.refusal(refusal, alphabet)}) from None
        if not creating.MIN_LENGTH <= len(key) <= creating.MAX_LENGTH:
            message = ngettext(
                "That has %(count)d letter. Use 4 to 16.",
                "That has %(count)d letters. Use 4 to 16.",
                len(key),
            ) % {"count": len(key)}
            raise forms.ValidationError({"word": message})
        text = " ".join(alphabet.lower(typed).split())
        words = {key, *phrases.words(key, alphabet.separators(text))}
        if any(creating.is_blocked(self.word_list, word) for word in words):
            raise forms.ValidationError(
                {"word": gettext("That word is not allowed. Choose another.")}
            )
        self.entry = Entry(key, text, self.cleaned_data["clue"])
        for name, shown in {"word": typed, "clue": self.entry.clue}.items():
            try:
                decency.validate_if_family_safe(shown, self.word_list.language)
            except forms.ValidationError as error:
                self.add_error(name, error)

    def _word_list(self) -> WordList:
        """The language chosen or, if none was, the first whose alphabet has the word's letters."""
        chosen = [each for each in self.lists if self.cleaned_data["language"] in ("", each.slug)]
        if not chosen:
            raise forms.ValidationError(
                {"word": gettext("That word is not allowed. Choose another.")}
            )
        letters = set(phrases.letters_only(normalize("NFC", self.cleaned_data["word"])))
        return next((each for each in chosen if letters <= each.alphabet.table.keys()), chosen[0])
