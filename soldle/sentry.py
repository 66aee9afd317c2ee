"""Reports errors to Sentry. A report holds what the log does, and nothing more.

Sentry's own integrations would add the request, local variables and each error's full text, any of
which can hold an answer. So they are off, and each report is put together here.
"""

import logging
import traceback
from importlib.metadata import version
from typing import Any

import sentry_sdk
from sentry_sdk.integrations.atexit import AtexitIntegration

from soldle import logs


class SentryHandler(logging.Handler):
    def __init__(self, dsn: str) -> None:
        super().__init__(logging.ERROR)
        sentry_sdk.init(
            dsn,
            release=f"soldle@{version('soldle')}",
            default_integrations=False,
            integrations=[AtexitIntegration(lambda *_: None)],  # so a command sends before it ends
            attach_stacktrace=False,
        )

    def emit(self, record: logging.LogRecord) -> None:
        errors = logs.causes(record.exc_info[1] if record.exc_info else None)
        sentry_sdk.capture_event(
            {
                "level": "error",
                "logger": record.name,
                "message": logs.safe_message(record),
                "exception": {"values": [_describe(error) for error in errors]},
            }
        )


def _describe(error: BaseException) -> dict[str, Any]:
    frames = [
        {"filename": at.filename, "function": at.name, "lineno": at.lineno, "context_line": at.line}
        for at in traceback.extract_tb(error.__traceback__)
    ]
    return {
        "type": type(error).__name__,
        "value": logs.safe_text(error),
        "stacktrace": {"frames": frames},
    }
