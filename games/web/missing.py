"""A 404 that says what is missing, for a link that people pass on and that can stop working."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404

M = TypeVar("M", bound=Model)


class Missing(Http404):
    """`soldle.errors.not_found` shows `template` in place of the usual page."""

    def __init__(self, template: str) -> None:
        super().__init__()
        self.template = template


def get_or_explain(rows: QuerySet[M], template: str, **lookup: Any) -> M:
    """Like `get_object_or_404`, with `template` as the 404 page."""
    try:
        return rows.get(**lookup)
    except rows.model.DoesNotExist:  # type: ignore[attr-defined]
        raise Missing(template) from None
