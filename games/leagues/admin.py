from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from games.leagues.models import FormerMember, League
from games.web.admin import RemovalAdmin, links


@admin.register(League)
class LeagueAdmin(RemovalAdmin):
    purpose = "Players make these at /leagues/. You can look at one, or delete it."
    view_on_site = False  # only members can open a league's page
    list_display = ["name", "edition", "size", "created_at"]
    fields = ["name", "edition", "code", "created_at", "nicknames", "former"]
    search_fields = ["name", "=code", "=invite_code"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        return League.objects.defer("ledger").annotate(size=Count("members")).order_by("-pk")

    @admin.display(description="members")
    def size(self, league: Any) -> int:
        return int(league.size)

    def nicknames(self, league: League) -> str:
        return ", ".join(league.members.values_list("nickname", flat=True))

    @admin.display(description="former members")
    def former(self, league: League) -> str:
        url = reverse("admin:games_formermember_changelist", query={"q": league.code})
        return links({url: "Show those who left or were removed"})


@admin.register(FormerMember)
class FormerMemberAdmin(RemovalAdmin):
    purpose = (
        "Players who left a league, or were removed from it. "
        "Deleting one removes their nickname from past wins and lets them join again."
    )
    list_display = ["nickname", "league", "is_barred"]
    fields = ["nickname", "league", "is_barred"]
    search_fields = ["nickname", "league__name", "=league__code"]
    ordering = ["-pk"]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        """Keep it out of the admin's menus. Each league's page leads here."""
        return {}
