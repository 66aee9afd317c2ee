"""allauth's passkey forms, refusing the malformed credentials that would crash them."""

import json
from typing import Any

from allauth.mfa.webauthn import forms as allauth
from django import forms
from django.utils.translation import gettext_lazy as _
from fido2.webauthn import AuthenticationResponse, RegistrationResponse


class CredentialField(forms.JSONField):
    def __init__(self, shape: type[AuthenticationResponse | RegistrationResponse]) -> None:
        super().__init__(widget=forms.HiddenInput)
        self.shape = shape

    def validate(self, value: Any) -> None:
        refusal = forms.ValidationError(_("That passkey was not accepted."))
        if not value or "\\u0000" in json.dumps(value):  # PostgreSQL cannot store a NUL
            raise refusal
        try:
            self.shape.from_dict(value)
        except Exception:  # its JSON, base64 and CBOR parsers each raise their own
            raise refusal from None


class AddForm(allauth.AddWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(label=_("Name"), required=False, max_length=60)
    credential = CredentialField(RegistrationResponse)
    passwordless = forms.BooleanField(
        label=_("Sign in without a password"),
        help_text=_(
            "Turn this off to use a security key only as a second step, after your password."
        ),
        required=False,
        initial=True,
    )


class LoginForm(allauth.LoginWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField(AuthenticationResponse)


class SecondFactorForm(allauth.AuthenticateWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField(AuthenticationResponse)


class ReauthenticateForm(allauth.ReauthenticateWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField(AuthenticationResponse)
