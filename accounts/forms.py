from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField
from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import usernames
from accounts.models import User

USERNAME_ATTRS = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")
        self.fields["login"].widget.attrs |= USERNAME_ATTRS

    def clean_login(self) -> str:
        return usernames.current_login(super().clean_login())


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs |= USERNAME_ATTRS
        self.fields["email"].help_text = (
            _("Lets you reset a forgotten password.")
            if settings.SOLDLE_SENDS_MAIL
            else _("Only used to sign in, instead of your username.")
        )

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if usernames.is_anothers_username(email):
            raise forms.ValidationError(_("Another account uses this email address."))
        return email


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    """Sends a reset link for one account at most, and for staff only to a verified address.

    A mistyped address must not give a stranger the admin. Of accounts that share an unverified
    address, one that has it as its primary address wins, and then the one that added it first.
    """

    users: list[User]

    def clean_email(self) -> str:
        email: str = super().clean_email()
        addresses = EmailAddress.objects.filter(email=email.lower()).order_by("-primary", "pk")
        verified = {address.user_id for address in addresses if address.verified}
        ranks = {address.user_id: rank for rank, address in enumerate(addresses)}
        users = [user for user in self.users if not user.is_staff or user.pk in verified]
        self.users = sorted(users, key=lambda user: (ranks.get(user.pk, len(ranks)), user.pk))[:1]
        return email


def _check_is_free(email: str, user: User) -> None:
    holders = filter_users_by_email(email) if email else []
    if user not in holders and (holders or usernames.is_anothers_username(email, user)):
        raise forms.ValidationError(_("Another account uses this email address."))


class AddEmailForm(allauth.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = super().clean_email()
        _check_is_free(email, self.user)
        return email


class UnverifiedEmailForm(forms.Form):
    """Sets the address at once, on a site that sends no mail to verify it with."""

    email = EmailField(required=False, help_text=_("Leave it empty to remove your email address."))

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_email(self) -> str:
        email: str = get_adapter().clean_email(self.cleaned_data["email"])
        _check_is_free(email, self.user)
        return email

    @transaction.atomic
    def save(self) -> None:
        self.user.email = email = self.cleaned_data["email"]
        self.user.save(update_fields=["email"])
        EmailAddress.objects.filter(user=self.user).exclude(email=email).delete()
        if email:
            EmailAddress.objects.update_or_create(
                user=self.user, email=email, defaults={"primary": True}
            )
