"""Lets a view say that its form must not be acted on twice.

That is so where a form makes something, or changes who is signed in. `soldle.middleware.resends`
then gives a second copy the first one's reply. Any other view is itself safe to repeat.
"""

from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.urls import URLPattern, URLResolver
from django.utils.crypto import salted_hmac

from accounts.models import Receipt

View = TypeVar("View", bound=Callable[..., Any])


def takes_receipt_if(test: Callable[[QueryDict], bool]) -> Callable[[View], View]:
    """Mark a view with several forms, of which only those that pass the test take a receipt."""

    def mark(view: View) -> View:
        view.needs_receipt = test  # type: ignore[attr-defined]
        return view

    return mark


def takes_receipt(view: View) -> View:
    return takes_receipt_if(lambda fields: True)(view)


def add_receipts(routes: Iterable[URLPattern | URLResolver], *names: str) -> None:
    """Mark a library's views, by their routes' names, in which * stands for anything."""
    for route in routes:
        if isinstance(route, URLResolver):
            add_receipts(route.url_patterns, *names)
        elif any(fnmatchcase(route.name or "", name) for name in names):
            takes_receipt(route.callback)


def drop_receipts(request: HttpRequest) -> None:
    """Call this on deleting or leaving, so that going Back to make or join it again works."""
    Receipt.objects.filter(answered_to=browser_hash(request.COOKIES)).delete()


def browser_hash(cookies: Mapping[str, str]) -> str:
    both = [cookies.get(settings.CSRF_COOKIE_NAME), cookies.get(settings.SESSION_COOKIE_NAME) or ""]
    return salted_hmac(__name__, repr(both), algorithm="sha256").hexdigest()
