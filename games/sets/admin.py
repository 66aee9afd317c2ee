from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from games.sets import editing
from games.sets.models import WordSet
from games.web.admin import RemovalAdmin


@admin.register(WordSet)
class WordSetAdmin(RemovalAdmin):
    """Shows what a set's owner wrote, but not the pupils' names, PINs or results."""

    purpose = "Teachers make these at /sets/, for a class. Daily games use word lists instead."
    view_on_site = False  # only the owner can open a set's page
    list_display = ["name", "owned_by", "language", "size", "is_open", "created_at"]
    fields = ["name", "owned_by", "language", "size", "is_open", "created_at", "words_and_clues"]
    search_fields = ["name", "owner__user__username", "=code", "=invite_code", "=short_code"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[WordSet]:
        sets = WordSet.objects.select_related("owner__user")
        return sets.annotate(size=Count("pupils")).order_by("-pk")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Summarise what will be deleted. Django would list, and check, up to 40,000 games."""
        names = [f"{each}, with its words, its pupils and their results" for each in objs]
        return names, {"word sets": len(names)}, set(), []

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[WordSet]) -> None:
        for word_set in queryset:
            editing.delete(word_set)

    @admin.display(description="owner")
    def owned_by(self, word_set: WordSet) -> str:
        return str(word_set.owner.user or "A guest")

    @admin.display(description="pupils")
    def size(self, word_set: Any) -> int:
        return int(word_set.size)

    @admin.display(description="open", boolean=True)
    def is_open(self, word_set: WordSet) -> bool:
        return not word_set.is_closed

    def words_and_clues(self, word_set: WordSet) -> str:
        entries = word_set.entries()
        return "\n".join(
            f"{each.text}: {each.clue}" if each.clue else each.text for each in entries
        )
