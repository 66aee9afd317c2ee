"""Passes the site's settings to allauth. They are here because `accounts` cannot import `games`."""

from email.utils import formataddr, parseaddr

from django.conf import settings

from accounts import adapter
from games import decency
from games.models.site import current_site
from games.site.signups import may_sign_up
from games.web.requests import Request


class AccountAdapter(adapter.AccountAdapter):
    def is_open_for_signup(self, request: Request) -> bool:
        return may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """Refuse a rude username on a family-safe site, even one from a sign-on provider."""
        decency.validate_if_family_safe(username)
        return str(super().clean_username(username, shallow))

    def get_from_email(self) -> str:
        """Send mail under the site's name, unless EMAIL_URL gives the sender a name."""
        name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
        return formataddr((name or current_site().name, address))


class MFAAdapter(adapter.MFAAdapter):
    def get_totp_issuer(self) -> str:
        return current_site().name.replace(":", " ")  # in a TOTP link, a colon ends the issuer
