from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User


class Command(changepassword.Command):
    """Django's command, but ignoring the username's case, as signing in does."""

    def handle(self, *args: Any, username: str | None, **options: Any) -> str | None:
        username = username and User.normalize_username(username)
        return super().handle(*args, username=username, **options)
