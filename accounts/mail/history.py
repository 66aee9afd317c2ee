"""What is remembered of a mail once it is deleted: when it went, or that it never did."""

import hashlib
import time

from django.core.cache import cache

from accounts.models import Mail

MOST_AN_HOUR = 5
HOUR = 3600
FAILURE_SECONDS = 30 * 24 * HOUR


def is_at_limit(purpose: str, to: str) -> bool:
    """Whether the address has had its five mails this hour. Only mail that was sent counts."""
    return len(_sent_this_hour(purpose, to)) >= MOST_AN_HOUR


def was_given_up(purpose: str, to: str) -> bool:
    return cache.has_key(_key("given-up", purpose, to))


def record_sent(mail: Mail) -> None:
    times = [*_sent_this_hour(mail.purpose, mail.to), time.time()]
    cache.set(_key("sent", mail.purpose, mail.to), times, HOUR)
    cache.delete(_key("given-up", mail.purpose, mail.to))


def record_given_up(mail: Mail) -> None:
    cache.set(_key("given-up", mail.purpose, mail.to), True, FAILURE_SECONDS)


def _sent_this_hour(purpose: str, to: str) -> list[float]:
    times = cache.get(_key("sent", purpose, to), [])
    return [moment for moment in times if moment > time.time() - HOUR]


def _key(event: str, purpose: str, to: str) -> str:
    return f"mail:{event}:{purpose}:{hashlib.sha256(to.lower().encode()).hexdigest()}"
