"""Writes log lines that hold no answers and no secrets.

Both arrive by accident: PostgreSQL quotes the row that failed, a KeyError quotes the word, and the
path of a password reset is its key. So only what is known to be safe is kept.
"""

import copy
import logging
import re
import traceback
from typing import Any

from django import db
from django.conf import settings
from django.http import HttpRequest
from django.template import TemplateDoesNotExist, TemplateSyntaxError
from django.urls import Resolver404, resolve

OUTAGES = (db.InterfaceError, db.InternalError, db.OperationalError)  # Internal: read-only
# Errors whose first line is safe to log: it names code, tables or hosts, and not values.
QUOTABLE = (
    *OUTAGES,
    db.IntegrityError,
    db.ProgrammingError,
    AttributeError,
    ImportError,
    NameError,
    OSError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
)
URL = re.compile(r"\b(\w+://)(?:\S*@)?([^\s/?]*)\S*")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if settings.DEBUG:
            return super().format(record)
        record = copy.copy(record)
        record.msg, record.args, record.exc_text = safe_message(record), None, None
        return super().format(record)

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        if settings.DEBUG or exc_info[1] is None:
            return super().formatException(exc_info)
        errors = causes(exc_info[1])
        if isinstance(errors[-1], OUTAGES):  # every request fails alike: a traceback adds nothing
            return summary(errors[-1])
        return "\nwhich led to\n".join(
            f"Traceback:\n{''.join(traceback.format_tb(each.__traceback__))}{summary(each)}"
            for each in errors
        )


def safe_message(record: logging.LogRecord) -> str:
    """The record's message, without quoted errors, or the private parts of paths and URLs."""
    record = copy.copy(record)
    if isinstance(record.args, dict) and "exc" in record.args:  # how Celery quotes an error
        record.args = record.args | {"exc": "an error"}
    message = record.getMessage()
    if record.name.startswith("_granian"):  # it writes tracebacks into the message
        message = re.sub(r"\n(?!  ).*", "", message)
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        logged_path = request.path.encode("unicode_escape").decode()
        message = message.replace(f": {logged_path}", f": {_route(request.path_info)}")
    return URL.sub(r"\1\2", message)


def safe_text(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] if isinstance(error, QUOTABLE) else ""


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {safe_text(error)}".removesuffix(": ")


def causes(error: BaseException | None) -> list[BaseException]:
    """The errors that led to this one, oldest first, and then the error itself."""
    error = getattr(error, "exc", error)  # Celery wraps it
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.insert(0, error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return chain


def _route(path: str) -> str:
    """The path with its parameters' names in place of their values."""
    try:
        return "/" + re.sub(r"\(\?P(<\w+>)[^)]*\)|[$^]", r"\1", resolve(path).route)
    except Resolver404:
        return re.sub(r"(?s)^(/[\w.-]*+).+", r"\1…", path)
