"""Makes a site's first admin from its settings, for hosts who have no shell on it."""

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ImproperlyConfigured, ValidationError

from accounts import usernames
from accounts.models import User


def create() -> User | None:
    """Make the admin that the settings name, unless the site has one."""
    typed, password = settings.SOLDLE_ADMIN_USERNAME, settings.SOLDLE_ADMIN_PASSWORD
    if not (typed or password) or User.objects.filter(is_superuser=True).exists():
        return None
    if not (typed and password):
        raise ImproperlyConfigured("Set both SOLDLE_ADMIN_USERNAME and SOLDLE_ADMIN_PASSWORD.")
    try:
        name = usernames.clean(typed)  # a player who has that name must never become the admin
    except ValidationError as error:
        raise ImproperlyConfigured(f"SOLDLE_ADMIN_USERNAME: {error.messages[0]}") from None
    try:
        validate_password(password, User(username=name))
    except ValidationError as error:
        raise ImproperlyConfigured(f"SOLDLE_ADMIN_PASSWORD: {error.messages[0]}") from None
    return User.objects.create_superuser(name, password=password)
