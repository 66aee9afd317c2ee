"""The `soldle` command, and `manage.py`."""

import io
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error as DatabaseError


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        print(version("soldle"))
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "soldle.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):  # output may hold letters that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _read_settings()
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"soldle: {error}")
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"soldle: {_explain(error)}")


def _read_settings() -> None:
    """Load the settings now, or Django would hide a bad one behind "Unknown command"."""
    from django.conf import settings

    settings.INSTALLED_APPS  # noqa: B018


def _explain(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    if cause.startswith(("no such table", "no such column", "relation ", "column ")):
        return f"the database is not set up ({cause}). Run `soldle prepare` first."
    if cause.startswith(("connection ", "failed to resolve", "invalid connection option")):
        return f"cannot reach the database that DATABASE_URL names: {cause}"
    return f"cannot use the database: {cause}"
