"""Makes HTTP requests to an address that a visitor gave: a push endpoint or a webhook.

Only background jobs send. Views only check an address, with `is_allowed`.
"""

import asyncio
import re
import time
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from fnmatch import fnmatchcase
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.utils.http import parse_http_date_safe

TIMEOUT_SECONDS = 5.0
"""The limit for a whole call, from looking up its host to the last header of the reply."""

# Narrower than a URL, so that no two parsers can disagree about the host.
_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9_-]+(\.[a-z0-9_-]+)*)(:(?P<port>[0-9]{1,5}))?(/[!-~]*)?",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORTS = {"http": 80, "https": 443}


class Failure(Enum):
    NOT_ALLOWED = "not an allowed host"
    UNREACHABLE = "could not connect"
    """Nothing was sent, so it is safe to try again."""
    NO_REPLY = "no reply"
    """It may have arrived."""


GONE = {HTTPStatus.NOT_FOUND, HTTPStatus.GONE}
NOT_TAKEN: set[int | Failure] = {
    HTTPStatus.TOO_MANY_REQUESTS,
    HTTPStatus.SERVICE_UNAVAILABLE,
    Failure.UNREACHABLE,
}
"""Outcomes after which the message surely did not arrive, so a retry cannot duplicate it."""


@dataclass(frozen=True)
class Reply:
    outcome: int | Failure
    retry_after: timedelta | None = None

    @property
    def is_success(self) -> bool:
        return self.outcome in range(HTTPStatus.OK, HTTPStatus.MULTIPLE_CHOICES)


@dataclass(frozen=True, repr=False)  # the address is a secret
class Call:
    url: str
    body: bytes
    headers: Mapping[str, str]


def host_of(url: str) -> str:
    """The part of an address that is safe to log."""
    return urlsplit(url).netloc


def is_at(url: str, hosts: Collection[str]) -> bool:
    """Whether it is an address on one of these hosts, in which `*` matches anything."""
    parts = _ADDRESS.fullmatch(url)
    return parts is not None and any(fnmatchcase(parts["host"].lower(), each) for each in hosts)


def is_allowed(url: str, known_hosts: Collection[str]) -> bool:
    """Whether it is https to one of these hosts (`*` matches), or in SOLDLE_OUTBOUND_HOSTS."""
    if not (parts := _ADDRESS.fullmatch(url)):
        return False
    scheme, host = parts["scheme"].lower(), parts["host"].lower()
    port = int(parts["port"] or _USUAL_PORTS[scheme])
    if f"{host}:{port}" in settings.SOLDLE_OUTBOUND_HOSTS:
        return True
    if host in settings.SOLDLE_OUTBOUND_HOSTS:
        return 0 < port < 2**16
    return (scheme, port) == ("https", 443) and is_at(url, known_hosts)


def post_all(calls: Sequence[Call], known_hosts: Collection[str]) -> list[int | Failure]:
    """Like `call_all`, but return only each call's status, or the reason it has none."""
    return [reply.outcome for reply in call_all(calls, known_hosts)]


def call_all(calls: Sequence[Call], known_hosts: Collection[str]) -> list[Reply]:
    """POST them all at once, following no redirect.

    It takes TIMEOUT_SECONDS at most. In a transaction, it raises RuntimeError and sends nothing.
    """
    with transaction.atomic(durable=True):  # raises if a transaction is already open
        pass
    with ThreadPoolExecutor(1) as thread:  # the caller's thread may already run an event loop
        return thread.submit(asyncio.run, _post_all(calls, known_hosts)).result()


def _retry_after(header: str) -> timedelta | None:
    """Parse a Retry-After header, which holds either seconds or a date."""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", header):
        return timedelta(seconds=float(header))
    moment = parse_http_date_safe(header)
    return None if moment is None else timedelta(seconds=max(moment - time.time(), 0))


async def _post_all(calls: Sequence[Call], known_hosts: Collection[str]) -> list[Reply]:
    import aiohttp  # here, so that web workers never load it

    async def post(call: Call) -> Reply:
        if not is_allowed(call.url, known_hosts):
            return Reply(Failure.NOT_ALLOWED)
        try:
            async with session.post(
                call.url, data=call.body, headers=call.headers, allow_redirects=False
            ) as reply:
                return Reply(reply.status, _retry_after(reply.headers.get("Retry-After", "")))
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            return Reply(Failure.UNREACHABLE)
        except (aiohttp.ClientError, TimeoutError, ValueError):  # the last: a malformed host
            return Reply(Failure.NO_REPLY)

    async with aiohttp.ClientSession(
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS, connect=TIMEOUT_SECONDS * 0.8),
        connector=aiohttp.TCPConnector(limit=0),  # no call waits for another
        cookie_jar=aiohttp.DummyCookieJar(),
    ) as session:
        return await asyncio.gather(*map(post, calls))
