"""The account pages that allauth lacks, and those of its own that need a change."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from allauth.account.decorators import reauthentication_required
from allauth.core.ratelimit import respond_429
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import devices
from accounts.forms import UnverifiedEmailForm
from accounts.mail import history, outbox
from accounts.models import Device, Mail, User
from accounts.players import signed_in_user

View = Callable[..., HttpResponse]


def needs_mail(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.SOLDLE_SENDS_MAIL:
            raise Http404
        return view(request, **kwargs)

    return guarded


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if user is None:
        return render(request, "accounts/welcome.html")
    return render(request, "accounts/home.html", {"devices": Device.objects.signed_in(user)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def device_list(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if request.method == "POST":
        devices.sign_others_out(request=request, user=request.user)
        messages.success(request, _("Your other devices are signed out."))
        return redirect("devices")
    this = devices.record(request=request, user=request.user)
    others = Device.objects.signed_in(request.user).exclude(pk=this.pk).order_by("-last_seen")
    return render(request, "accounts/devices.html", {"this": this, "others": others})


@never_cache
@login_required
def email(request: HttpRequest) -> HttpResponse:
    view: View = EmailView.as_view() if settings.SOLDLE_SENDS_MAIL else _unverified_email
    return view(request)


@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
def _unverified_email(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = UnverifiedEmailForm(request.POST or None, user=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("account")
    return render(request, "accounts/unverified_email.html", {"form": form})


class EmailView(allauth.EmailView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> Any:
        context = super().get_context_data(**kwargs)
        for address in context["emailaddresses"]:
            address.delay = outbox.delay(Mail.Purpose.VERIFY, address.email)
        return context


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=HTTPStatus.FORBIDDEN)

    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            if hasattr(self, "user"):  # the user was saved, so the username is not the cause
                raise
            # Two forms sent at once both find the name free.
            form.add_error("username", _("That username is taken."))
            return self.form_invalid(form)


class PasswordResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        if history.is_at_limit(Mail.Purpose.RESET, form.cleaned_data["email"]):
            return respond_429(self.request)
        return super().form_valid(form)
