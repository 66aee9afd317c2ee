"""What is kept about an account, for its owner to download. Secrets stay out."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator

from accounts.models import Device, User


def account_record(user: User) -> dict[str, Any]:
    devices = Device.objects.filter(user=user)
    return {
        "username": user.username,
        "email": user.email,
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "second_factors": list(
            Authenticator.objects.filter(user=user).values("type", "created_at")
        ),
        "devices": list(devices.values("browser", "system", "signed_in_at", "last_seen")),
    }
