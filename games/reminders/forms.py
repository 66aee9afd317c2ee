from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from accounts.editing import EditingForm
from games import outbound
from games.models import Edition
from games.reminders import reach
from games.reminders.subscriptions import PUSH_HOSTS, Subscription
from games.web.forms import hours

AUTH_BYTES = 16
POINT_BYTES = 65
APPLE_REFUSES = _(
    "Apple delivers reminders only from a site with a public address. "
    "Whoever runs this one must first set SOLDLE_URL."
)


class ReminderForm(EditingForm, forms.Form):
    hour = forms.TypedChoiceField(label=_("Time"), choices=hours, coerce=int)
    edition = forms.TypedChoiceField(label=_("Puzzle"))

    def __init__(self, *args: Any, editions: list[Edition], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        by_slug = {edition.slug: edition for edition in editions}
        self.fields["edition"] = forms.TypedChoiceField(
            label=self.fields["edition"].label,
            choices=[(slug, edition.label) for slug, edition in by_slug.items()],
            coerce=by_slug.get,
        )


class SubscriptionForm(forms.Form):
    """The fields that the page's script fills in."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=32)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not outbound.is_allowed(endpoint, PUSH_HOSTS):
            raise forms.ValidationError("Not a known push service.", code="unknown_service")
        if reach.apple_refuses_endpoint(endpoint):
            raise forms.ValidationError(APPLE_REFUSES, code="apple")
        return endpoint

    def clean_p256dh(self) -> str:
        point = self._decoded("p256dh", POINT_BYTES)
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError as error:
            raise forms.ValidationError("Not a point of P-256.") from error
        return urlsafe_base64_encode(point)

    def clean_auth(self) -> str:
        return urlsafe_base64_encode(self._decoded("auth", AUTH_BYTES))

    def _decoded(self, name: str, length: int) -> bytes:
        try:
            decoded = urlsafe_base64_decode(self.cleaned_data[name])
        except ValueError as error:
            raise forms.ValidationError("Not base64.") from error
        if len(decoded) != length:
            raise forms.ValidationError("The wrong length.")
        return decoded

    @property
    def subscription(self) -> Subscription:
        return Subscription(**self.cleaned_data)

    @property
    def refusal(self) -> str:
        """An error message for the player, who never sees these fields."""
        if self.has_error("endpoint", "apple"):
            return str(APPLE_REFUSES)
        if self.has_error("endpoint", "unknown_service"):
            return str(_("This site doesn’t support your browser’s notification service."))
        return str(_("Your browser could not set up notifications. Try again."))
