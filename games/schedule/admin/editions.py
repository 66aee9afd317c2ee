from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin, messages
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path, reverse

from accounts.editing import EditingAdmin
from accounts.origin import public_url
from games import features, schedule
from games.models import Edition, WordList
from games.schedule.admin import days, plan_page
from games.schedule.forms import RULES, EditionForm
from games.web.admin import links

LOCAL_HOSTS = {"localhost", "127.0.0.1", "::1"}
LEFT_OUT_SHOWN = 50


@admin.register(Edition)
class EditionAdmin(EditingAdmin):
    purpose = "An edition is a daily game, with its own rules and word list."
    form = EditionForm
    list_display = ["name", "calendar", "word_list", "lengths", "tries", "is_listed", "is_active"]
    list_select_related = ["word_list"]
    actions = None
    fieldsets = [
        (None, {"fields": ["name", "word_list", "min_length", "max_length", "tries", "show_clue"]}),
        ("Rules", {"fields": ["mode", "boards", "first_letter_given", "has_helper"]}),
        ("Availability", {"fields": ["is_listed", "is_active", "slug", "first_date"]}),
    ]

    @admin.display(description="Schedule")
    def calendar(self, edition: Edition) -> str:
        url = reverse("admin:games_edition_month", args=[edition.pk])
        return links({url: "Open the schedule"})

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        month = guard(days.month_page)
        day = guard(days.day_page)
        return [
            path("<int:pk>/schedule/", month, name="games_edition_month"),
            path("<int:pk>/schedule/<date:day>/", day, name="games_edition_day"),
            path("<int:pk>/plan/", guard(plan_page.plan_edition), name="games_edition_plan"),
            path("<int:pk>/plan.csv", guard(plan_page.download), name="games_edition_export"),
            path(
                "plan/list/<int:pk>/",
                guard(plan_page.plan_new_edition),
                name="games_edition_plan_new",
            ),
            *super().get_urls(),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Name a new edition after its list, when an import has redirected here with one."""
        initial: dict[str, Any] = super().get_changeform_initial_data(request)
        chosen = [
            each for each in WordList.objects.all() if str(each.pk) == initial.get("word_list")
        ]
        return {"name": chosen[0].name if chosen else ""} | initial

    def get_fieldsets(self, request: HttpRequest, obj: Edition | None = None) -> Any:
        fieldsets = list(super().get_fieldsets(request, obj))
        if obj and self.has_change_permission(request):
            fieldsets.append(("Schedule", {"fields": ["protects_plan"]}))
        return fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Edition | None = None) -> list[str]:
        return ["slug", "first_date"] if obj and obj.is_played() else []

    def has_delete_permission(self, request: HttpRequest, obj: Edition | None = None) -> bool:
        return not (obj and obj.is_played()) and super().has_delete_permission(request, obj)

    def save_model(
        self, request: HttpRequest, obj: Edition, form: "ModelForm[Edition]", change: bool
    ) -> None:
        super().save_model(request, obj, form, change)
        if RULES & set(form.changed_data):
            if unpinned := ", ".join(map(str, schedule.follow_rules(obj))):
                messages.warning(
                    request,
                    "The words set by hand for these days no longer fit, so random words "
                    f"replaced them: {unpinned}.",
                )
            if obj.is_played():
                messages.info(
                    request,
                    "Days that have already begun in any time zone keep their words and rules.",
                )
        if obj.is_active:
            schedule.deal_ahead(obj)

    def delete_model(self, request: HttpRequest, obj: Edition) -> None:
        for feature in features.installed():
            feature.before_deleting_edition(obj)
        super().delete_model(request, obj)

    def response_post_save_add(self, request: HttpRequest, obj: Edition) -> HttpResponseRedirect:
        """Stay with a new edition, since its page has the link for players."""
        return HttpResponseRedirect(reverse("admin:games_edition_change", args=[obj.pk]))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        # Read it again, since after an invalid POST the form's instance has the invalid values.
        if edition := Edition.objects.filter(pk=context["object_id"]).first():
            left_out = edition.word_list.words.answers().exclude(pk__in=edition.pool())
            context |= {
                "edition": edition,
                "link": public_url(request, edition.get_absolute_url()),
                "is_local": urlsplit(request.build_absolute_uri()).hostname in LOCAL_HOSTS
                and not settings.SOLDLE_URL,
                "is_to_come": edition.first_date > days.editors_today(request),
                "pool_size": edition.pool().count(),
                "left_out": left_out.order_by("key")[:LEFT_OUT_SHOWN],
                "left_out_count": left_out.count(),
            }
        return super().render_change_form(request, context, *args, **kwargs)
