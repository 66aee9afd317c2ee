"""The admin's forms for a word and for a list."""

from collections import Counter
from functools import cached_property
from typing import Any

from django import forms

from games.models import Word, WordList
from games.models.words import MAX_FREQUENCY
from games.words import spelling


def list_labels() -> dict[int, str]:
    """Each list's name in a menu, by its id. Lists that share a name show their slugs too."""
    lists = WordList.objects.values_list("pk", "name", "slug")
    names = Counter(name for _, name, _ in lists)
    return {pk: name if names[name] == 1 else f"{name} ({slug})" for pk, name, slug in lists}


class ListChoiceField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """A menu of word lists in which no two look alike."""

    @cached_property
    def labels(self) -> dict[int, str]:
        return list_labels()

    def label_from_instance(self, obj: WordList) -> str:
        return self.labels.get(obj.pk, obj.name)


class WordForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Word
        fields = [
            "word_list",
            "text",
            "role",
            "clue",
            "definition",
            "frequency",
            "is_suggested",
            "latitude",
            "longitude",
            "stands_for",
        ]
        field_classes = {"word_list": ListChoiceField}
        widgets = dict.fromkeys(
            ["clue", "definition"], forms.Textarea({"rows": 2, "class": "vLargeTextField"})
        )
        help_texts = {
            "text": "Write it with its accents, and any spaces, hyphens or apostrophes. "
            "Players don’t need to type them.",
            "clue": "Shown during the game.",
            "definition": "Shown after the game.",
            "frequency": (
                "How common the word is, on the Zipf scale: 3 is once in a million words, and 6 "
                "is once in 1,000."
            ),
            "is_suggested": (
                "The helper and the review may suggest it. Turn this off for rude words."
            ),
            "latitude": "A word with a latitude and a longitude is a place.",
            "stands_for": "Guessing this word counts as guessing the one that you enter here.",
        }

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        initial = super().get_initial_for_field(field, field_name)
        if field_name == "stands_for" and initial and self.instance.pk:
            return self.instance.word_list.alphabet.written(initial)
        return initial

    def clean_frequency(self) -> float:
        frequency: float = self.cleaned_data["frequency"]
        if not 0 <= frequency <= MAX_FREQUENCY:
            raise forms.ValidationError(f"Enter a number from 0 to {MAX_FREQUENCY}.")
        return frequency

    def clean_clue(self) -> str:
        try:
            return spelling.tidy_clue(self.cleaned_data["clue"])
        except spelling.Unfit as unfit:
            raise forms.ValidationError(str(unfit)) from None

    def clean_definition(self) -> str:
        try:
            return spelling.tidy_definition(self.cleaned_data["definition"])
        except spelling.Unfit as unfit:
            raise forms.ValidationError(str(unfit)) from None

    def clean_stands_for(self) -> str:
        typed: str = self.cleaned_data["stands_for"]
        word = self.instance
        word_list = word.word_list if word.pk else self.cleaned_data.get("word_list")
        if not typed or word_list is None:
            return ""
        if spelling.is_word(typed, word_list.alphabet.for_phrases):
            key: str = word_list.alphabet.for_phrases.fold(typed)
            if word_list.words.filter(key=key, stands_for="").exclude(pk=word.pk).exists():
                return key
        raise forms.ValidationError("Enter the main name of another word in this list.")

    def clean_text(self) -> str:
        typed: str = self.cleaned_data["text"]
        word = self.instance
        word_list = word.word_list if word.pk else self.cleaned_data.get("word_list")
        if word_list is None:
            return typed
        try:
            key, text = spelling.spell(typed, word_list.alphabet.for_phrases)
        except spelling.Unfit as unfit:
            raise forms.ValidationError(str(unfit)) from None
        if twin := word_list.words.filter(key=key).exclude(pk=word.pk).first():
            raise forms.ValidationError(
                f"“{word_list}” already has “{twin}”, which is typed the same way."
            )
        return text


class WordListForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = WordList
        fields = ["name", "slug", "language", "is_public", "also_accepts", "is_dictionary"]
        field_classes = {"also_accepts": ListChoiceField}
        help_texts = {
            "is_dictionary": (
                "Turn this on if the list has every word that a player might try. If no "
                "dictionary has words of a puzzle’s length, any letters are accepted as a guess."
            )
        }

    def clean_also_accepts(self) -> WordList | None:
        other: WordList | None = self.cleaned_data["also_accepts"]
        if other == self.instance:
            raise forms.ValidationError("A list already accepts its own words. Choose another.")
        if other and other.language != self.cleaned_data.get("language", self.instance.language):
            raise forms.ValidationError(f"“{other}” is in another language.")
        return other

    def clean_is_dictionary(self) -> bool:
        wanted: bool = self.cleaned_data["is_dictionary"]
        is_empty = not (self.instance.pk and self.instance.words.exists())
        if wanted and not self.instance.is_dictionary and is_empty:
            raise forms.ValidationError(
                "An empty list can’t be a dictionary. Import its words first."
            )
        return wanted
