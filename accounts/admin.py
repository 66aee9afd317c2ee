from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from accounts import recovery, usernames
from accounts.editing import EditingAdmin
from accounts.models import Player, User
from accounts.origin import public_url
from accounts.signals import deleting_account

# Whoever could edit these could read an authenticator's secret, or have a reset mailed to them.
admin.site.unregister([Authenticator, EmailAddress])
# Whoever could edit these could link their own single sign-on to someone else's account.
admin.site.unregister([SocialAccount, SocialApp, SocialToken])
admin.site.unregister(Group)

PERMISSION_FIELDS = ("is_staff", "is_superuser", "groups", "user_permissions")


def _clean_username(typed: str, user: User) -> str:
    """Lower-case the name as it will be stored, so that it compares rightly with stored ones."""
    name = User.normalize_username(typed)
    if name != user.username and usernames.is_anothers_email(name, user):
        raise ValidationError("That is another account’s email address.")
    return name


class AddUserForm(AdminUserCreationForm):
    def clean_username(self) -> str:
        return _clean_username(self.cleaned_data["username"], self.instance)


class ChangeUserForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        return _clean_username(self.cleaned_data["username"], self.instance)


@admin.register(Group)
class GroupAdmin(EditingAdmin, auth.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(EditingAdmin, auth.UserAdmin):  # type: ignore[type-arg]
    """Staff can edit players' accounts. Only a superuser can edit staff or grant permissions."""

    form = ChangeUserForm
    add_form = AddUserForm
    list_display = ["username", "email", "date_joined", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_active"]}),
        (_("Permissions"), {"fields": PERMISSION_FIELDS}),
        (_("Important dates"), {"fields": ["date_joined", "last_login"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        withheld = () if request.user.is_superuser else PERMISSION_FIELDS
        return ["email", "date_joined", "last_login", *withheld]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj and obj.is_last_superuser():
            return False
        return super().has_delete_permission(request, obj) and _may_manage(request, obj)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for player in Player.objects.filter(user__in=queryset).order_by("pk"):
            deleting_account.send(sender=Player, player=player)
        queryset.delete()  # those that never had a player

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        user = form.instance
        if not user.is_staff and user.get_all_permissions():
            warning = f"“{user}” has permissions, but cannot open the admin without “Staff status”."
            messages.warning(request, warning)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reset_link)
        own = path("<int:pk>/reset-link/", view, name="accounts_user_reset_link")
        return [own, *super().get_urls()]

    def reset_link(self, request: HttpRequest, pk: int) -> HttpResponse:
        user = self.get_object(request, str(pk))
        if not self.has_change_permission(request, user):
            raise PermissionDenied
        if user is None:
            raise Http404
        context: dict[str, Any] = {
            "title": _("Reset link for %(user)s") % {"user": user},
            "opts": self.opts,
            "original": user,
            "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600),
            "has_second_factor": Authenticator.objects.filter(user=user).exists(),
        }
        if request.method == "POST":
            if request.POST.get("remove_second_factors"):
                recovery.remove_second_factors(user)
                self.log_change(request, user, "Removed the passkeys and authenticator.")
            self.log_change(request, user, "Created a password reset link.")
            context["link"] = public_url(request, recovery.reset_path(user))
        template = "admin/accounts/user/reset_link.html"
        return render(request, template, self.admin_site.each_context(request) | context)


def _may_manage(request: HttpRequest, user: User | None) -> bool:
    return request.user.is_superuser or user is None or not (user.is_staff or user.is_superuser)
