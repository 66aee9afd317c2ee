from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from accounts.receipts import add_receipts
from games.site.admin import settings_page
from soldle import home_screen

# The admin's own form knows neither the sign-in limits nor the second factor.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

admin_routes = path("admin/", admin.site.urls)
add_receipts([admin_routes], "*_add", "games_report_changelist", "*password_change", "logout")
add_receipts([admin_routes], "*_delete")  # Django would answer a second tap with a warning

urlpatterns = [
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("offline.js", home_screen.service_worker),
    path("accounts/", include("accounts.urls")),
    path("admin/site/", admin.site.admin_view(settings_page), name="site_settings"),
    path("", include("games.urls")),
    admin_routes,  # last, since it answers every address under admin/
]

handler400 = "soldle.errors.bad_request"
handler404 = "soldle.errors.not_found"
handler500 = "soldle.errors.server_error"
