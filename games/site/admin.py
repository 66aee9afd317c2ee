"""/admin/site/: the admin's usual change form, for the one Site."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.functional import lazy

from accounts.editing import EditingAdmin
from accounts.origin import public_url
from accounts.receipts import takes_receipt_if
from games import cache
from games.models import Site
from games.models.site import current_site, last_known_site
from games.site.attention import home_warning
from games.site.forms import ACCESS, EDITIONS, PAGES, SiteForm

admin.site.site_header = admin.site.site_title = lazy(lambda: last_known_site().name, str)()


@admin.register(Site)
class SiteAdmin(EditingAdmin):
    form = SiteForm
    readonly_fields = ["present_logo"]

    def get_fieldsets(self, request: HttpRequest, obj: Site | None = None) -> Any:
        logo = ["present_logo", "logo", "remove_logo"] if obj and obj.logo_stamp else ["logo"]
        markdown = "Written in Markdown. HTML is shown as text."
        return [
            ("Name and appearance", {"fields": ["name", *logo, "accent", "contact"]}),
            ("Games", {"fields": EDITIONS}),
            ("Access", _access_fieldset(request, self.get_object(request))),
            ("Children", {"fields": ["family_safe"]}),
            ("Pages", {"fields": list(PAGES), "description": markdown}),
        ]

    @admin.display(description="Current logo")
    def present_logo(self, site: Site) -> str:
        return render_to_string("admin/games/site/logo.html", {"stamp": site.logo_stamp})

    def get_urls(self) -> list[URLPattern]:
        """Replace the usual routes with one, which leads from the admin's index to the form."""
        to_the_form = self.admin_site.admin_view(lambda request: redirect("site_settings"))
        return [path("", to_the_form, name="games_site_changelist")]

    def get_object(self, request: HttpRequest, *args: Any) -> Site:
        return Site.objects.first() or Site()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Site | None = None) -> bool:
        return self.has_change_permission(request, obj)  # the page holds the invitation link

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, *args, **kwargs)
        with transaction.atomic():
            Site.objects.get_or_create()  # so that even the first save has a row to lock
            response = super().changeform_view(request, *args, **kwargs)
            transaction.set_rollback("Location" not in response)  # the form was refused
            return response

    def save_model(self, request: HttpRequest, obj: Site, form: SiteForm, change: bool) -> None:
        form.save_logo()
        form.set_invitation()
        obj.save(force_update=True)
        transaction.on_commit(lambda: cache.discard(current_site))

    def response_change(self, request: HttpRequest, obj: Site) -> HttpResponse:
        self.message_user(request, "Saved. Players will see it within 5 seconds.", "success")
        return redirect("site_settings")


def _access_fieldset(request: HttpRequest, saved: Site) -> dict[str, Any]:
    fields, invitation = list(ACCESS), ""
    if saved.signups == Site.Signups.INVITED and saved.invitation:
        fields.insert(1, "replace_invitation")
        invitation = public_url(request, reverse("invitation", args=[saved.invitation]))
    context = {"site": saved, "invitation": invitation}
    notes = render_to_string("admin/games/site/access.html", context)
    return {"fields": fields, "description": notes.strip()}


@takes_receipt_if(lambda fields: "replace_invitation" in fields)
def settings_page(request: HttpRequest) -> HttpResponse:
    if request.method == "GET" and request.user.has_perm("games.change_site"):
        cache.discard(current_site)  # another worker may have saved it a moment ago
        if warning := home_warning():
            messages.warning(request, warning)
    context = {"title": "Site settings", "subtitle": None, "show_save_and_continue": False}
    return admin.site.get_model_admin(Site).change_view(request, "1", extra_context=context)
