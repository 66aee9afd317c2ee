"""Whether a reminder from this site can reach a browser. Where it cannot, none is offered."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts.origin import LOOPBACK
from games import outbound
from games.web.requests import is_embedded

APPLE_HOSTS = ["*.push.apple.com"]
LOCAL_NAME = re.compile(r"[^.]*|[\d.]+|.+\.(local|localhost)")


def site_host() -> str:
    """The name by which the site signs its messages to push services."""
    return urlsplit(settings.SOLDLE_URL).hostname or "localhost"


def apple_refuses_endpoint(endpoint: str) -> bool:
    """Apple's push service refuses a message that is signed with no public name."""
    return outbound.is_at(endpoint, APPLE_HOSTS) and not _has_public_name()


def apple_refuses_browser(request: HttpRequest) -> bool:
    """The same, before there is an endpoint: Safari and every iPhone browser use Apple's."""
    agent = request.headers.get("User-Agent", "")
    return "AppleWebKit" in agent and "Chrome" not in agent and not _has_public_name()


def can_remind(request: HttpRequest) -> bool:
    host, _port = split_domain_port(request.get_host())
    is_secure = request.is_secure() or LOOPBACK.fullmatch(host)
    return bool(is_secure) and not (is_embedded(request) or apple_refuses_browser(request))


def _has_public_name() -> bool:
    return not LOCAL_NAME.fullmatch(site_host())
