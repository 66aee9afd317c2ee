"""The site's own address."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|\[::1\]")
"""The hosts that browsers trust without https."""


def public_url(request: HttpRequest, path: str) -> str:
    """The absolute URL of a path, on SOLDLE_URL or else on the request's host."""
    return (settings.SOLDLE_URL or f"{request.scheme}://{request.get_host()}") + path


def public_host() -> str:
    """SOLDLE_URL's host, for shared text. Empty without it, as other names may be only local."""
    return urlsplit(settings.SOLDLE_URL).netloc
