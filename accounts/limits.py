"""Rate limits: how often a player or an IP address may do something.

Counts are shared through Redis where there is one. They may be lost: without Redis, or while it
is down, each worker counts for itself.
"""

import ipaddress
import logging
import time
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import redis
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext_lazy as _
from limits.storage import MemoryStorage, RedisStorage
from redis.backoff import NoBackoff
from redis.retry import Retry

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

logger = logging.getLogger(__name__)

SHARE_EVERY = 5
REDIS_TIMEOUT_SECONDS = 0.2
REDIS_PAUSE_SECONDS = 10


@dataclass
class LimitReached(Exception):
    message: str
    retry_after: int


@dataclass(frozen=True)
class Limit:
    setting: str
    seconds: int
    message: "StrOrPromise"

    def spend(self, who: object, share: int = 1) -> None:
        """Count one use, and raise LimitReached if it is one too many.

        `share` multiplies the limit, for an address that many players use. A limit of 0 is off.
        """
        most = getattr(settings, self.setting) * share
        if most and counter(settings.REDIS_URL).add_one(self._key(who), self.seconds) > most:
            raise self._reached()

    def check(self, who: object, share: int = 1) -> None:
        """Raise LimitReached if no use is left, without counting one. For limits on failures."""
        most = getattr(settings, self.setting) * share
        if most and counter(settings.REDIS_URL).count(self._key(who)) >= most:
            raise self._reached()

    def _key(self, who: object) -> str:
        return f"{self.setting}:{int(time.time()) // self.seconds}:{who}"

    def _reached(self) -> LimitReached:
        return LimitReached(str(self.message), self.seconds - int(time.time()) % self.seconds)


GUESSES = Limit("SOLDLE_GUESSES_PER_MINUTE", 60, _("Too many guesses. Wait a minute."))
NEW_GUESTS = Limit(
    "SOLDLE_GUESTS_PER_HOUR", 3600, _("Too many new players on this network. Try again later.")
)
SIGN_ONS = Limit(
    "SOLDLE_GUESTS_PER_HOUR", 3600, _("Too many sign-ins on this network. Try again later.")
)
CREATIONS = Limit(
    "SOLDLE_CREATIONS_PER_HOUR",
    3600,
    _("Too many new leagues, challenges, rooms or word sets. Try again later."),
)
REPORTS = Limit("SOLDLE_REPORTS_PER_HOUR", 3600, _("Too many reports. Try again later."))
DIGEST_TESTS = Limit(
    "SOLDLE_DIGEST_TESTS_PER_HOUR", 3600, _("Too many test messages. Try again later.")
)
WRONG_CODES = Limit("SOLDLE_WRONG_CODES", 600, _("Too many wrong codes. Try again in ten minutes."))
WORKBOOKS = Limit(
    "SOLDLE_WORKBOOKS_PER_HOUR",
    3600,
    _("Too many spreadsheet uploads. Paste the words instead, or try again later."),
)
PLAYERS_AN_ADDRESS = 50
"""One IP address may do as much as this many players together."""


class Counter:
    """Counts in memory, and adds to Redis on every fifth use, so most games never wait for it."""

    def __init__(self, redis_url: str) -> None:
        self._own = MemoryStorage()
        self._paused_until = 0.0
        self._shared = redis_url and RedisStorage(
            redis_url,
            key_prefix="soldle",
            socket_timeout=REDIS_TIMEOUT_SECONDS,
            socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),  # type: ignore[arg-type]
        )

    def count(self, key: str) -> int:
        return self._own.get(key)

    def add_one(self, key: str, seconds: int) -> int:
        """Count a use and return the total, which is forgotten after `seconds`."""
        count = self._own.incr(key, seconds)
        if count % SHARE_EVERY == 0 and (total := self._share(key, seconds)) > count:
            return self._own.incr(key, seconds, total - count)
        return count

    def _share(self, key: str, seconds: int) -> int:
        """Add to Redis and return all workers' total, or 0 if Redis is absent or just failed."""
        if not self._shared or time.monotonic() < self._paused_until:
            return 0
        try:
            return self._shared.incr(key, seconds, SHARE_EVERY)
        except redis.RedisError as error:
            logger.warning("Counting without Redis for a while: %s", error)
            self._paused_until = time.monotonic() + REDIS_PAUSE_SECONDS
            return 0


counter = cache(Counter)


def client_address(request: HttpRequest) -> str:
    """The client's IP address as the outermost trusted proxy saw it. Earlier hops can be forged."""
    hops = [
        *request.META.get("HTTP_X_FORWARDED_FOR", "").split(","),
        request.META.get("REMOTE_ADDR", ""),
    ]
    for hop in hops[-1 - settings.SOLDLE_PROXY_COUNT :]:
        host, _port = split_domain_port(hop.strip())  # Azure adds ports. Bare IPv6 gives no host.
        try:
            address = ipaddress.ip_address(host.strip("[]") or hop.strip())
        except ValueError:
            continue
        if address.version == 4:
            return str(address)
        # One IPv6 subscriber has a whole /64 to choose from.
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return "unknown"
