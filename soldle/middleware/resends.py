"""Runs a view that `takes_receipt` once for each form, after a double tap or a lost reply.

Django masks the CSRF token differently on each page, so the same token, fields and files are the
same form sent again. The first copy runs the view. Any other waits for its reply and gets that,
cookies included. This precedes the session and CSRF middleware, which set those cookies.
"""

import base64
import contextlib
import hashlib
import json
import time
from datetime import timedelta
from http import HTTPStatus

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.files import File
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Receipt
from accounts.receipts import browser_hash, drop_receipts
from soldle.errors import browsers_language, error_response
from soldle.middleware import Handler
from soldle.middleware.limits import declares_too_much

MASKED_TOKEN_LENGTH = 64
WAIT_SECONDS, POLL_SECONDS = 5, 0.05
ABANDONED_AFTER = timedelta(seconds=30)  # with no reply by then, its worker must have died


class ResendsMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _needs_receipt(request):
            return self.get_response(request)
        form, deadline = SentForm(request), time.monotonic() + WAIT_SECONDS
        while time.monotonic() < deadline:
            receipt, is_first = form.take_receipt()
            if is_first:
                response = self.get_response(request)
                with contextlib.suppress(DatabaseError):  # send the reply even if it is not stored
                    form.settle(receipt, response)
                return response
            if form.sender != receipt.sent_by and form.browser != receipt.answered_to:
                return self.get_response(request)  # another browser, which must not get its cookies
            if receipt.reply:
                return form.replay(bytes(receipt.reply))
            time.sleep(POLL_SECONDS)
        with browsers_language(request):
            message = _(
                "That was already sent and is being processed. Wait a moment, then reload this "
                "page."
            )
            return error_response(request, HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", message)


class SentForm:
    def __init__(self, request: HttpRequest) -> None:
        fields = dict(request.POST.lists())
        token = fields.pop("csrfmiddlewaretoken")
        files = [(name, _digest(file)) for name, sent in request.FILES.lists() for file in sent]
        contents = request.get_full_path(), sorted(fields.items()), files
        self.request, self.browser = request, browser_hash(request.COOKIES)
        self.key = _hash("key", token, contents).hex()
        self.sender = _hash("sender", request.COOKIES[settings.CSRF_COOKIE_NAME], contents).hex()
        self.cipher = Fernet(base64.urlsafe_b64encode(_hash("cipher", contents)))

    def take_receipt(self) -> tuple[Receipt, bool]:
        """The form's receipt, and whether this copy is the one to do the work."""
        own, now = Receipt.objects.filter(sent_by=self.sender), timezone.now()
        own.filter(sent_at__lt=now - Receipt.LIFETIME).delete()
        own.filter(sent_at__lt=now - ABANDONED_AFTER, reply=None).delete()
        # A browser that never got its new session may reload the form, and so send a new token.
        has_session = self.request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if not has_session and (lost := own.exclude(answered_to=self.browser).first()):
            return lost, False
        return Receipt.objects.get_or_create({"sent_by": self.sender}, form=self.key)

    def settle(self, receipt: Receipt, response: HttpResponse) -> None:
        """Store the reply if the form was acted on. A refused form may be sent again."""
        cookies = {name: cookie.value for name, cookie in response.cookies.items()}
        receipt.answered_to = browser_hash(self.request.COOKIES | cookies)
        is_page_after_work = receipt.answered_to != self.browser or "_popup" in self.request.POST
        if not ("Location" in response or (response.status_code == 200 and is_page_after_work)):
            receipt.delete()
            return
        drop_receipts(self.request)  # so that an earlier form, sent again after Back, is processed
        set_cookies = response.cookies.output(header="", sep=";")
        reply = [response.text, response.status_code, dict(response.headers), set_cookies]
        receipt.reply = self.cipher.encrypt(json.dumps(reply).encode())
        receipt.save()

    def replay(self, reply: bytes) -> HttpResponse:
        text, status, headers, set_cookies = json.loads(self.cipher.decrypt(reply))
        response = HttpResponse(text, status=status, headers=headers)
        response.cookies.load(set_cookies)
        return response


def _needs_receipt(request: HttpRequest) -> bool:
    """Whether a page's form is sent to a marked view. A script's unmasked token takes none."""
    # What htmx sends can be repeated as it is, unless it makes a guest.
    is_safe = "HTTP_HX_REQUEST" in request.META and settings.SESSION_COOKIE_NAME in request.COOKIES
    route = request.method == "POST" and not is_safe and is_valid_path(request.path_info)
    test = getattr(route.func, "needs_receipt", None) if route else None
    # Only the admin's word files are too large to read here, and they lead to a preview.
    if not test or declares_too_much(request.META, settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
        return False
    is_from_page = len(request.POST.get("csrfmiddlewaretoken", "")) == MASKED_TOKEN_LENGTH
    return is_from_page and settings.CSRF_COOKIE_NAME in request.COOKIES and test(request.POST)


def _digest(file: "File[bytes]") -> str:
    digest = hashlib.sha256(file.read()).hexdigest()
    file.seek(0)
    return digest


def _hash(purpose: str, *values: object) -> bytes:
    # Release 0.2.0 used other salts, so its receipts, which hold pickles, are never found.
    return salted_hmac(f"receipt {purpose}", json.dumps(values), algorithm="sha256").digest()
