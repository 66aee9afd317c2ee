"""Where Soldle departs from django-allauth's defaults."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import signin, usernames
from accounts.mail import history, outbox
from accounts.models import Mail, User
from accounts.sso import confirmation, links
from soldle.text import LONGEST

MAIL_SENT = "account/messages/email_confirmation_sent.txt"
SIGNED_IN = "account/messages/logged_in.txt"
RESET_MAILS = ["account/email/password_reset_key", "account/email/unknown_account"]


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("That email address and password don’t match."),
        "username_password_mismatch": _("That username and password don’t match."),
        "username_taken": _("That username is taken."),
        "too_many_login_attempts": _("Too many failed attempts. Try again in a few minutes."),
    }

    # Signing in

    def pre_login(self, request: HttpRequest, user: User, **details: Any) -> Any:
        if request.method == "POST":  # single sign-on ends in a GET, and has already done this
            signin.remember_not_mine(request, not_mine=bool(request.POST.get("not_mine")))
        return super().pre_login(request, user, **details)

    def login(self, request: HttpRequest, user: User) -> None:
        # Signing in replaces the session, so a failed merge must roll back to the guest's.
        with transaction.atomic():
            # Django updates the user after the merge has locked their player. Deleting an account
            # locks the two the other way round, so lock the user first, or they could deadlock.
            User.objects.select_for_update(no_key=True).filter(pk=user.pk).exists()
            super().login(request, user)

    def is_safe_url(self, url: str) -> bool:
        try:  # allauth splits the address, which normalises its host
            return len(url) <= LONGEST and bool(super().is_safe_url(url))
        except ValueError:  # such as "http://["
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def clean_username(self, username: str, shallow: bool = False) -> str:
        cleaned: str = super().clean_username(username, shallow)
        if usernames.is_reserved(cleaned):
            raise self.validation_error("username_taken")
        return cleaned

    # Reauthentication

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        return [*super().get_reauthentication_methods(user), *confirmation.methods(user)]

    def is_reauthentication_required(self, **details: Any) -> bool:
        user = self.request.user
        # If the site drops its provider, an account may have no way to reauthenticate. Its owner
        # must still be able to set a password, or to delete it.
        cannot_confirm = links.was_ever_connected(user) and not self.get_reauthentication_methods(
            user
        )
        if cannot_confirm or confirmation.is_confirmed(self.request, self.request.path):
            return False
        return bool(super().is_reauthentication_required(**details))

    # Limits

    def lift_lockout(self, request: HttpRequest, user: User) -> None:
        """Reset the count of wrong passwords.

        Wrong second-factor codes still count, or each password reset would allow more guesses.
        """
        for login in filter(None, [user.username, user.email]):
            self._delete_login_attempts_cached_email(request, username=login)

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except (ImproperlyConfigured, PermissionDenied):  # it did not come through the proxies
            return str(request.META.get("REMOTE_ADDR", ""))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header, so each made-up port would get new attempts.
        # The prefix keeps a username from matching the key of another account's wrong codes.
        return "login:" + credentials.get("email", credentials.get("username", "")).lower()

    # Mail

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(254)(email)  # the form takes more than the column holds
        return email

    def should_send_confirmation_mail(self, *args: Any, **kwargs: Any) -> bool:
        return bool(settings.SOLDLE_SENDS_MAIL)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        purpose = Mail.Purpose.RESET if template_prefix in RESET_MAILS else Mail.Purpose.VERIFY
        if history.is_at_limit(purpose, email):
            self.request.__dict__["_mail_refused"] = True
            messages.error(
                self.request,
                _(
                    "We sent five emails to that address in the last hour. Use one of them, or "
                    "try again later."
                ),
            )
            return
        site = get_current_site(self.request)
        context = {"request": self.request, "email": email, "current_site": site} | context
        message = self.render_mail(template_prefix, email, context)
        outbox.add(message, purpose=purpose, user=context.get("user"))

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template == MAIL_SENT and "_mail_refused" in request.__dict__:
            return
        # The game's page, where a sign-in leads, has room for one message.
        if message_template == SIGNED_IN and len(messages.get_messages(request)):
            return
        super().add_message(request, level, message_template, *args, **kwargs)


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code or passkey was not accepted."),
    }

    def generate_authenticator_name(self, user: User, kind: str) -> str:
        number = Authenticator.objects.filter(user=user, type=kind).count() + 1
        return _("Passkey %(number)d") % {"number": number}
