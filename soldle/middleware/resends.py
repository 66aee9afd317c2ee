"""Makes every form safe to send twice, after a double tap or a lost reply.

Django masks the CSRF token differently each time that it renders a page, so the same token with the
same fields is the same form sent again. The first copy creates a Receipt, runs the view, and stores
the reply. Any other copy waits for that reply and gets it, cookies included, so it too ends up
signed in. A form needs nothing but its `{% csrf_token %}` for this.

A browser that never got its new session may reload the form, and so send a new token. While it has
no session, the same fields with the same CSRF cookie count as a copy too.
"""

import base64
import contextlib
import json
import pickle
import time
from datetime import timedelta
from http import HTTPStatus

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Receipt
from soldle.errors import browsers_language, error_response
from soldle.middleware import Handler

MASKED_TOKEN_LENGTH = 64
WAIT_SECONDS = 5
POLL_SECONDS = 0.05
ABANDONED_AFTER = timedelta(seconds=30)
"""A receipt with no reply after this long is taken to be from a worker that died."""


class ResendsMiddleware:
    """Replays replies. It precedes the session and CSRF middleware, to store their cookies too."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _needs_receipt(request):
            return self.get_response(request)
        form, deadline = SentForm(request), time.monotonic() + WAIT_SECONDS
        if lost := form.lost_reply():
            return lost
        while time.monotonic() < deadline:
            receipt, is_first = form.take_receipt()
            if is_first:
                return self._process(form)
            if form.sender not in (receipt.sent_by, receipt.answered_to):
                return self.get_response(request)  # another browser, which must not get its cookies
            if receipt.reply:
                return form.by_token.decrypt(receipt)
            time.sleep(POLL_SECONDS)
        with browsers_language(request):
            message = _("That is already on its way. Wait a moment, then reload this page.")
            return error_response(request, HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", message)

    def _process(self, form: "SentForm") -> HttpResponse:
        response = self.get_response(form.request)
        with contextlib.suppress(DatabaseError):  # send the reply even if it cannot be stored
            if _did_work(form.request, response):
                form.keep_reply(response)
            else:
                form.drop_receipt()
        return response


class FormKey:
    """Identifies a form's receipt, and encrypts its reply, which may hold a session key or link."""

    def __init__(self, *contents: object) -> None:
        self.digest = _hash("key", contents).hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(_hash("cipher", contents)))

    def encrypt(self, response: HttpResponse) -> bytes:
        copy = HttpResponse(response.content, status=response.status_code, headers=response.headers)
        copy.cookies = response.cookies
        return self._cipher.encrypt(pickle.dumps(copy))

    def decrypt(self, receipt: Receipt) -> HttpResponse:
        response: HttpResponse = pickle.loads(self._cipher.decrypt(bytes(receipt.reply or b"")))
        return response


class SentForm:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.sender = self._browser_hash(request.COOKIES)
        fields = dict(request.POST.lists())
        token = fields.pop("csrfmiddlewaretoken")
        files = [
            (field, file.name, file.size) for field, sent in request.FILES.lists() for file in sent
        ]
        contents = request.get_full_path(), sorted(fields.items()), files
        self.by_token = FormKey(token, contents)
        self.by_cookie = FormKey(request.COOKIES[settings.CSRF_COOKIE_NAME], contents)

    def lost_reply(self) -> HttpResponse | None:
        """The reply that gave this browser a session, if that never arrived."""
        if self.request.COOKIES.get(settings.SESSION_COOKIE_NAME) or _is_htmx(self.request):
            return None
        recent = Receipt.objects.filter(sent_at__gt=timezone.now() - Receipt.LIFETIME)
        receipt = recent.filter(form=self.by_cookie.digest).first()
        return self.by_cookie.decrypt(receipt) if receipt else None

    def take_receipt(self) -> tuple[Receipt, bool]:
        """The form's receipt, and whether this copy is the one to do the work."""
        receipt, is_new = Receipt.objects.get_or_create(
            form=self.by_token.digest, defaults={"sent_by": self.sender}
        )
        lifetime = Receipt.LIFETIME if receipt.reply else ABANDONED_AFTER
        if timezone.now() - receipt.sent_at < lifetime:
            return receipt, is_new
        Receipt.objects.filter(form=self.by_token.digest, sent_at=receipt.sent_at).delete()
        return self.take_receipt()

    def drop_receipt(self) -> None:
        Receipt.objects.filter(form=self.by_token.digest).delete()

    def keep_reply(self, response: HttpResponse) -> None:
        # Drop older receipts, so that a form submitted again after Back is processed.
        Receipt.objects.filter(answered_to=self.sender).delete()
        new_cookies = {name: cookie.value for name, cookie in response.cookies.items()}
        Receipt.objects.filter(form=self.by_token.digest).update(
            answered_to=self._browser_hash(self.request.COOKIES | new_cookies),
            reply=self.by_token.encrypt(response),
        )
        if _starts_session(self.request, response) and not _is_htmx(self.request):
            defaults = {"reply": self.by_cookie.encrypt(response), "sent_at": timezone.now()}
            Receipt.objects.update_or_create(form=self.by_cookie.digest, defaults=defaults)

    def _browser_hash(self, cookies: dict[str, str]) -> str:
        """A hash that identifies the browser with these cookies, at this form's path."""
        names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
        return _hash("browser", [self.request.path, *(cookies.get(n, "") for n in names)]).hex()


def _needs_receipt(request: HttpRequest) -> bool:
    """Whether this is a page's form. A script that sends the unmasked token is always processed."""
    if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return False
    # htmx requests are safe to repeat (a guess names its turn), unless they create a guest.
    if _is_htmx(request) and request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        return False
    # Only the admin's word files are this large, and they lead to a preview.
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return False
    return len(request.POST.get("csrfmiddlewaretoken", "")) == MASKED_TOKEN_LENGTH


def _did_work(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether the form was acted on: the reply redirects, starts a session, or is the admin's.

    An admin pop-up answers with a page even when it has saved.
    """
    if response.streaming or response.status_code >= HTTPStatus.BAD_REQUEST:
        return False
    return (
        "Location" in response
        or _starts_session(request, response)
        or (request.resolver_match is not None and request.resolver_match.app_name == "admin")
    )


def _starts_session(request: HttpRequest, response: HttpResponse) -> bool:
    session = response.cookies.get(settings.SESSION_COOKIE_NAME)
    return session is not None and session.value not in ("", request.COOKIES.get(session.key))


def _is_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def _hash(purpose: str, values: object) -> bytes:
    return salted_hmac(f"{__name__}.{purpose}", json.dumps(values), algorithm="sha256").digest()
