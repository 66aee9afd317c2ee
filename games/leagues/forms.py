from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.utils.translation import gettext_lazy as _

from accounts.editing import EditingForm
from games.leagues.models import League, Reaction
from games.models import Edition
from games.models.puzzles import CLASSIC
from games.web.forms import DecentLineField, NicknameForm


class LeagueForm(forms.ModelForm):  # type: ignore[type-arg]
    name = DecentLineField(label=_("League name"), max_length=60)

    class Meta:
        model = League
        fields = ["name", "skips_weekends"]


class EditLeagueForm(EditingForm, LeagueForm):
    pass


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
        classic = Edition.objects.offered().filter(slug=CLASSIC)
        edition: Edition | None = self.cleaned_data["edition"] or classic.first()
        if edition is None:
            raise forms.ValidationError(self.fields["edition"].error_messages["required"])
        return edition


class ReactionForm(forms.Form):
    member = forms.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT)
    date = forms.DateField(input_formats=["%Y-%m-%d"])
    reaction = forms.ChoiceField(choices=Reaction.Kind.choices, required=False)
