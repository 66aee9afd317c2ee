"""What is kept about an account, for its owner to download. Secrets stay out."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import F

from accounts.models import Device, User


def account_record(user: User) -> dict[str, Any]:
    devices = Device.objects.filter(user=user)
    return {
        "username": user.username,
        "former_usernames": [former.name for former in user.former_usernames.all()],
        "email": user.email,
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "second_factors": list(
            Authenticator.objects.filter(user=user).values("type", "created_at")
        ),
        "single_sign_on": list(
            SocialAccount.objects.filter(user=user).values(
                issuer=F("provider"),
                subject=F("uid"),
                connected_at=F("date_joined"),
                last_used_at=F("last_login"),
            )
        ),
        "devices": list(devices.values("browser", "system", "signed_in_at", "last_seen")),
    }


def forget_admin_history(user: User) -> None:
    """Delete the admin's log entries about an account, which hold its name and would outlast it."""
    kind = ContentType.objects.get_for_model(User)
    LogEntry.objects.filter(content_type=kind, object_id=str(user.pk)).delete()
