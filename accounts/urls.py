"""allauth's routes under allauth's names, except those for sign-in codes and phone numbers."""

from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import views
from accounts.receipts import add_receipts
from accounts.views import needs_mail

urlpatterns = [
    path("", views.home, name="account"),
    path("sessions/", views.device_list, name="devices"),
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("email/", views.email, name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        needs_mail(allauth.confirm_email),
        name="account_confirm_email",
    ),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path(
        "password/reset/",
        needs_mail(views.PasswordResetView.as_view()),
        name="account_reset_password",
    ),
    path(
        "password/reset/done/",
        needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("sso/", include("accounts.sso.urls")),
    path("2fa/webauthn/", RedirectView.as_view(pattern_name="mfa_index")),  # which lists them
    path("2fa/", include("allauth.mfa.urls")),
]
# These forms make an account, a mail or a second factor, or give the browser a new session.
add_receipts(urlpatterns, "account_*", "mfa_*", "devices")
