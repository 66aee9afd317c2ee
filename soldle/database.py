"""Notices a kept PostgreSQL connection that the server has ended, before a request trips on it."""

import selectors
from typing import Any

from django.db import connection

Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


def drop_ended_connection(**_: Any) -> None:
    """An idle connection has nothing to read but a goodbye.

    Django's CONN_HEALTH_CHECKS does the same with a query for every request.
    """
    kept = connection.connection
    if kept is None or connection.vendor != "postgresql" or kept.closed:
        return
    with Selector() as selector:
        selector.register(kept.fileno(), selectors.EVENT_READ)
        if selector.select(timeout=0):
            connection.close()
