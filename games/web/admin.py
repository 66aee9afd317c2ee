"""What the features' admin pages share."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from games.locking import lock_and_delete


class RemovalAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """An admin page for things that players make, which can be viewed and deleted only."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        lock_and_delete(self.model.objects.filter(pk__in=queryset.values("pk")))


def links(texts: dict[str, str]) -> str:
    """Render links for a column or a read-only field, from each address and its text."""
    return render_to_string("admin/games/links.html", {"links": texts})
