"""Frees a worker's threads from a PostgreSQL that has stopped answering.

A frozen server enforces no `statement_timeout`, and its kernel still answers TCP keepalives. A
deadline for each query would end long imports too. So when a request is slow, a new connection asks
whether the database answers at all.
"""

import contextlib
import logging
import selectors
import socket
import threading
import time
from collections.abc import Iterator

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

POLL_SECONDS = 0.5
SLOW_SECONDS = 1
ANSWER_SECONDS = 3

logger = logging.getLogger(__name__)


class Watchdog:
    def __init__(self) -> None:
        self.is_database_frozen = False
        self._busy_since: dict[BaseDatabaseWrapper, float] = {}
        if connection.vendor == "postgresql":
            threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Watch the calling thread's connection for the length of a request."""
        database = connections[DEFAULT_DB_ALIAS]
        self._busy_since[database] = time.monotonic()
        try:
            yield
        finally:
            del self._busy_since[database]

    def _watch(self) -> None:
        while True:
            if self.is_database_frozen or self._has_slow_request():
                self._check()
            if not self.is_database_frozen:
                time.sleep(POLL_SECONDS)

    def _has_slow_request(self) -> bool:
        now = time.monotonic()
        return any(now - began > SLOW_SECONDS for began in self._busy_since.copy().values())

    def _check(self) -> None:
        was_frozen, self.is_database_frozen = self.is_database_frozen, _is_silent()
        if self.is_database_frozen:
            if not was_frozen:
                logger.error("PostgreSQL has not answered for %s s: sending 503s.", ANSWER_SECONDS)
            for database in self._busy_since.copy():
                _hang_up(database)
        elif was_frozen:
            logger.warning("Trying PostgreSQL again.")


def _is_silent() -> bool:
    """Whether a new connection gets no answer in time. A refusal counts as an answer."""
    options = connection.get_connection_params()
    options["connect_timeout"] = ANSWER_SECONDS
    try:
        with (
            contextlib.closing(psycopg.connect(**options)) as probe,
            selectors.DefaultSelector() as selector,
        ):
            # PgBouncer accepts a connection by itself, so only a query reaches the database.
            probe.pgconn.send_query(b"SELECT 1")
            selector.register(probe, selectors.EVENT_READ)
            return not selector.select(ANSWER_SECONDS)
    except (psycopg.Error, OSError) as error:
        return isinstance(error, psycopg.errors.ConnectionTimeout)


def _hang_up(database: BaseDatabaseWrapper) -> None:
    """Wake the thread that waits on this connection, with an OperationalError."""
    if link := database.connection:
        with (
            contextlib.suppress(psycopg.Error, OSError),  # its thread has just closed it
            socket.socket(fileno=socket.dup(link.fileno())) as duplicate,
        ):
            duplicate.shutdown(socket.SHUT_RDWR)
