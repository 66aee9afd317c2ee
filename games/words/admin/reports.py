from collections import Counter
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from games.languages import languages
from games.models import Report, Role, Word
from games.words import reports
from games.words.admin.filters import ListFilter

PLACES_NEED_MORE = (
    "Players can guess a place only if it has coordinates or is another name for a place. You "
    "can set either under Words."
)


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    purpose = (
        "Rejected guesses that players think are real words. Select some, then accept or dismiss "
        "them."
    )
    list_display = ["word", "count", "word_list", "last_at"]
    list_display_links = None
    list_filter = [("word_list", ListFilter)]
    list_select_related = ["word_list"]
    search_fields = ["key"]
    actions = ["accept", "dismiss"]

    @admin.display(ordering="key")
    def word(self, report: Report) -> str:
        return str(report)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Report], search_term: str
    ) -> tuple[QuerySet[Report], bool]:
        keys = {each.alphabet.join(search_term.strip().lower()) for each in languages().values()}
        return queryset.filter(reduce(or_, (Q(key__contains=key) for key in keys))), False

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        return False

    def has_accept_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["games.add_word", "games.delete_report"])

    @admin.action(description="Accept as guesses", permissions=["accept"])
    @transaction.atomic
    def accept(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        roles = reports.roles_now(chosen)
        reports.accept(chosen)
        accepted = [report for report, role in roles.items() if role is None]
        self._note(request, accepted, "Accepted")
        if blocked := [report for report, role in roles.items() if role == Role.BLOCKED]:
            messages.warning(request, f"Not accepted, because now blocked: {_keys(blocked)}")
        if known := [each for each, role in roles.items() if role in (Role.ANSWER, Role.GUESS)]:
            messages.info(request, f"Already in the list: {_keys(known)}")
        lists = {report.word_list_id for report in accepted}
        if Word.objects.filter(word_list__in=lists, latitude__isnull=False).exists():
            messages.warning(request, PLACES_NEED_MORE)

    @admin.action(description="Dismiss", permissions=["delete"])
    def dismiss(self, request: HttpRequest, chosen: QuerySet[Report]) -> None:
        self._note(request, chosen.select_related("word_list"), "Dismissed")
        chosen.delete()

    def _note(self, request: HttpRequest, done: Iterable[Report], verb: str) -> None:
        for word_list, count in Counter(report.word_list for report in done).items():
            change = f"{verb} {count} reported word{pluralize(count)}."
            self.log_change(request, word_list, change)
            self.message_user(request, f"{word_list}: {change}")


def _keys(chosen: Iterable[Report]) -> str:
    return Truncator(", ".join(map(str, chosen))).words(20)
