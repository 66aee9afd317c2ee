import copy
from typing import Any

from django import forms
from django.forms.models import construct_instance
from django.utils.functional import cached_property

from games.models import Edition
from games.models.puzzles import Ruleset
from games.schedule.dealer import unplayable_reason
from games.schedule.edits import unfit_pins
from games.slugs import free_slug
from games.words.forms import ListChoiceField

RESERVED_SLUGS = {"import", "export", "delete", "badges"}  # pages beside /stats/EDITION/
RULES = {field.name for field in Ruleset._meta.fields} | {"min_length", "max_length", "first_date"}


def free_address(name: str) -> str:
    taken = RESERVED_SLUGS | set(Edition.objects.values_list("slug", flat=True))
    return free_slug(name, taken, "edition")


class EditionForm(forms.ModelForm):  # type: ignore[type-arg]
    """Refuses an edition that could not be played. The admin names its fields."""

    instance: Edition
    protects_plan = forms.BooleanField(
        label="Protect planned words",
        initial=True,
        required=False,
        help_text="Refuse a change to the rules that would replace a word set by hand.",
    )

    class Meta:
        field_classes = {"word_list": ListChoiceField}
        help_texts = {
            "show_clue": "If a word has a clue, show it above the board.",
            "has_helper": (
                "The helper lists the words that still fit. It needs a public list. To hide it, "
                "turn it off in every edition that uses the list."
            ),
            "is_listed": "Show it on the games page. Otherwise players need its link.",
            "is_active": "Nobody can play an edition that is not active.",
            "slug": "The last part of its link. Leave it empty to use the name.",
            "first_date": "The date of its first puzzle.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "slug" in self.fields:
            self.fields["slug"].required = False

    @cached_property
    def changed_data(self) -> list[str]:
        """The edition's history lists these, and `protects_plan` is not part of the edition."""
        return [name for name in super().changed_data if name != "protects_plan"]

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if slug in RESERVED_SLUGS:
            raise forms.ValidationError(f"“{slug}” is the address of another page.")
        return slug or self.instance.slug or free_address(self.data.get("name", ""))

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        edition = construct_instance(self, copy.copy(self.instance))
        if edition.min_length > edition.max_length:
            raise forms.ValidationError("The shortest word cannot be longer than the longest.")
        if edition.is_active and (reason := unplayable_reason(edition)):
            raise forms.ValidationError(reason)
        is_guarded = self.cleaned_data["protects_plan"] and RULES & set(self.changed_data)
        if edition.pk and is_guarded and (unfit := unfit_pins(edition)):
            raise forms.ValidationError(
                "The words set by hand for these days would no longer fit: "
                f"{', '.join(map(str, unfit))}. Change them in the schedule, or untick "
                "“Protect planned words” to replace them with random words."
            )
