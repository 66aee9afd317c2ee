from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Theme


class PreferencesForm(forms.Form):
    hard_mode = forms.BooleanField(required=False)
    theme = forms.ChoiceField(
        choices=Theme.choices,
        required=False,
        error_messages={"invalid_choice": _("Choose one of the themes shown.")},
    )
    high_contrast = forms.BooleanField(required=False)

    def changes(self) -> dict[str, object]:
        """The player's new values. A choice that was not sent stays as it is."""
        return {name: value for name, value in self.cleaned_data.items() if value != ""}
