"""Which usernames are free, and an admin's change of one. The old one still signs its owner in.

One field takes a username or an email address, so neither may be the other for another account.
"""

from allauth.account.utils import filter_users_by_email
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import FormerUsername, User


def is_reserved(name: str) -> bool:
    """Whether an account signs in with this as its former username or its email address."""
    is_former = FormerUsername.objects.filter(name=User.normalize_username(name)).exists()
    return is_former or is_anothers_email(name)


def is_anothers_email(name: str, user: User | None = None) -> bool:
    return "@" in name and any(holder != user for holder in filter_users_by_email(name))


def is_anothers_username(email: str, user: User | None = None) -> bool:
    return any(holder != user for holder in User.objects.filter(username=email.lower()))


def is_taken(name: str) -> bool:
    return User.objects.filter(username=name).exists() or is_reserved(name)


def clean(typed: str) -> str:
    """Return a new username as it is stored. Raises ValidationError if it is malformed or taken."""
    name: str = User._meta.get_field("username").clean(User.normalize_username(typed), None)
    if is_taken(name):
        raise ValidationError("That username is taken.")
    return name


@transaction.atomic
def rename(user: User, typed: str) -> None:
    """Rename a user, who stays signed in. Raises ValidationError as `clean` does."""
    name = clean(typed)
    if User.objects.filter(pk=user.pk).update(username=name):
        FormerUsername.objects.update_or_create(name=user.username, defaults={"user": user})


def current_login(login: str) -> str:
    """Turn a former username into the current one, unless it is an account's name or email now."""
    name = User.normalize_username(login)
    former = FormerUsername.objects.filter(name=name).select_related("user").first()
    if not former or User.objects.filter(username=name).exists() or filter_users_by_email(name):
        return login
    return former.user.username
