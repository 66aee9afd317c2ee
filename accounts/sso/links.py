"""Links a person whom the provider has signed in to an account here.

A person is identified by issuer and subject alone. Their name and email address fill in a new
account, and are never used to find an existing one.
"""

from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import usernames
from accounts.models import User

FALLBACK_USERNAME = "player"


@dataclass(frozen=True)
class Person:
    subject: str
    names: list[str]
    """Candidates for a username, best first."""
    verified_email: str
    authenticated_at: float | None
    """When they last proved who they are to the provider, if it says."""
    domain: str
    """The domain that the provider has proved them to belong to, or "" if there is none."""

    @property
    def is_admitted(self) -> bool:
        return not settings.SOLDLE_OIDC_DOMAINS or self.domain in settings.SOLDLE_OIDC_DOMAINS


def is_connected(user: User) -> bool:
    return bool(SocialAccount.objects.filter(user=user, provider=settings.SOLDLE_OIDC_URL).exists())


def was_ever_connected(user: User) -> bool:
    """Whether the user is linked to this provider, or to one that the site no longer uses."""
    return bool(SocialAccount.objects.filter(user=user).exists())


def find_user(person: Person) -> User | None:
    links = SocialAccount.objects.filter(provider=settings.SOLDLE_OIDC_URL, uid=person.subject)
    return User.objects.filter(pk__in=links.values("user")).first()


def find_or_create_user(person: Person) -> User:
    if user := find_user(person):
        links = SocialAccount.objects.filter(user=user, provider=settings.SOLDLE_OIDC_URL)
        links.update(last_login=timezone.now())
        return user
    try:
        return _create_user(person)
    except IntegrityError:  # their other tab came first, or someone has just taken the name
        return find_user(person) or _create_user(person)


def connect(user: User, person: Person) -> bool:
    """Link the person to the user. Returns False if they are linked to another account."""
    link, _ = SocialAccount.objects.get_or_create(
        provider=settings.SOLDLE_OIDC_URL, uid=person.subject, defaults={"user": user}
    )
    return bool(link.user_id == user.pk)


def disconnect(user: User) -> bool:
    """Remove the user's link. Returns False, and keeps it, if they have no password."""
    if not user.has_usable_password():
        return False
    SocialAccount.objects.filter(user=user, provider=settings.SOLDLE_OIDC_URL).delete()
    return True


@transaction.atomic
def _create_user(person: Person) -> User:
    # allauth skips a name that `clean_username` refuses, and numbers one that is taken.
    username = get_adapter().generate_unique_username([*person.names, FALLBACK_USERNAME])
    email = person.verified_email.lower() if _is_free(person.verified_email) else ""
    user = User.objects.create_user(username, email)
    if email:
        EmailAddress.objects.create(user=user, email=email, verified=True, primary=True)
    SocialAccount.objects.create(user=user, provider=settings.SOLDLE_OIDC_URL, uid=person.subject)
    return user


def _is_free(email: str) -> bool:
    try:
        validate_email(get_adapter().clean_email(email))
    except ValidationError:
        return False
    return not (filter_users_by_email(email) or usernames.is_anothers_username(email))
