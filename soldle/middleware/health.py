"""/healthz, for load balancers and uptime monitors."""

import contextlib
import logging
import shutil
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from cachetools.func import ttl_cache
from django.db import Error, ProgrammingError, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models import Chore
from soldle.logs import summary
from soldle.middleware import Handler
from soldle.middleware.limits import REFUSAL

WRITE_EVERY_SECONDS = 5
LEAST_FREE_BYTES = 1024 * 1024

logger = logging.getLogger(__name__)


def answer_health_checks(get_response: Handler) -> Handler:
    """Answer /healthz. This comes first, because probes use plain http and no public host name."""
    can_store = ttl_cache(ttl=WRITE_EVERY_SECONDS)(_can_store)  # since anyone may ask, often

    def middleware(request: HttpRequest) -> HttpResponse:
        return _health(request, can_store) if request.path == "/healthz" else get_response(request)

    return middleware


def _health(request: HttpRequest, can_store: Callable[[], bool]) -> HttpResponse:
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
    if request.META.get(REFUSAL) == HTTPStatus.SERVICE_UNAVAILABLE or not _answers():
        return HttpResponse("The database does not answer.\n", status=503, headers=headers)
    if not can_store():
        return HttpResponse("The database cannot store a guess.\n", status=503, headers=headers)
    return HttpResponse("ok\n", headers=headers)


def _answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def _can_store() -> bool:
    try:
        Chore.objects.update_or_create(name="health check", defaults={"done_at": timezone.now()})
        _check_disk_space()
    except (Error, OSError) as error:
        logger.error("The database cannot store a guess: %s", summary(error))
        return False
    return True


def _check_disk_space() -> None:
    """Raise if the disk is full. Rewriting one row can succeed when a new game would not fit."""
    if connection.vendor == "sqlite":
        if shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < LEAST_FREE_BYTES:
            raise OSError("its disk is full")
        return
    # A role that may not make temporary tables can still store a guess.
    with contextlib.suppress(ProgrammingError), connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE soldle_room ON COMMIT DROP AS SELECT 1")
