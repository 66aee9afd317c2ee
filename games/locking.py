"""Row locks, which every transaction must take in the same order so that none deadlocks.

tests/locks.py states that order, and checks it in every test.
"""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet


def lock(rows: QuerySet[Any]) -> list[int]:
    """Hold the rows until the transaction ends, and return the ids of those that still exist."""
    chosen: QuerySet[Any] = QuerySet(rows.model).filter(pk__in=rows.values("pk"))
    return list(chosen.select_for_update().order_by("pk").values_list("pk", flat=True))


@transaction.atomic
def lock_and_delete(rows: QuerySet[Any]) -> None:
    """Lock the rows, then delete those that still match.

    The lock keeps another transaction from adding a row that refers to them meanwhile.
    """
    rows.filter(pk__in=lock(rows)).delete()
