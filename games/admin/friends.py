"""Leagues and challenges, for an admin to look at and remove."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from games.models import Challenge, League


class RemovalAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(League)
class LeagueAdmin(RemovalAdmin):
    list_display = ["name", "edition", "size", "created_at"]
    fields = ["name", "edition", "code", "created_at", "nicknames"]
    search_fields = ["name", "=code", "=invite_code"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        return League.objects.defer("ledger").annotate(size=Count("members")).order_by("-pk")

    @admin.display(description="members")
    def size(self, league: Any) -> int:
        return int(league.size)

    def nicknames(self, league: League) -> str:
        return ", ".join(league.members.values_list("nickname", flat=True))


@admin.register(Challenge)
class ChallengeAdmin(RemovalAdmin):
    list_display = ["code", "word", "clue", "language"]
    fields = ["word", "clue", "language"]
    search_fields = ["=code"]

    def word(self, challenge: Challenge) -> str:
        return challenge.deal.answers[0].text

    def clue(self, challenge: Challenge) -> str:
        return challenge.deal.answers[0].clue
