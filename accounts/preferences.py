"""The settings form."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Theme

AUTOMATIC = "auto"


class PreferencesForm(forms.Form):
    hard_mode = forms.BooleanField(required=False)
    theme = forms.ChoiceField(
        choices=Theme.choices,
        required=False,
        error_messages={"invalid_choice": _("Choose one of the themes shown.")},
    )
    high_contrast = forms.BooleanField(required=False)
    small_letters = forms.BooleanField(required=False)
    language = forms.ChoiceField(choices=[(AUTOMATIC, ""), *settings.LANGUAGES], required=False)

    shown = forms.JSONField(required=False)
    """The values that the form was rendered with."""

    def choices(self) -> dict[str, object]:
        """The submitted values. A field that was not sent is left out."""
        sent = self.cleaned_data.items()
        return {name: value for name, value in sent if name != "shown" and value != ""}

    def changes(self) -> dict[str, object]:
        """Only the values that the player changed, since another device may have set others."""
        shown = self.cleaned_data["shown"]
        before = shown if isinstance(shown, dict) else {}
        changes = {name: new for name, new in self.choices().items() if new != before.get(name)}
        return changes | ({"language": ""} if changes.get("language") == AUTOMATIC else {})


def choices_of(player: Player) -> dict[str, object]:
    return {
        "hard_mode": player.hard_mode,
        "theme": player.theme,
        "high_contrast": player.high_contrast,
        "small_letters": player.small_letters,
        "language": player.chosen_language or AUTOMATIC,
    }
