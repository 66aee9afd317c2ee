"""What the pages say about a league's webhook. Templates never get the Webhook or its address."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.zones import first_zone
from games import outbound
from games.leagues.digest.services import SERVICES, TEAMS_HAS_RETIRED_IT, is_retired
from games.leagues.models import League, Webhook
from games.outbound import Failure

TEST_PATIENCE = timedelta(minutes=3)
"""How long the owner's page polls for the outcome of a test."""
SHOWN_ENDING = 4
SHORTEST_WITH_ENDING = 24
"""The address is a secret, so its last characters are shown only if its path is this long."""


@dataclass(frozen=True)
class Notice:
    """What members, and anyone about to join, are told about the digest."""

    service: str
    is_on: bool


@dataclass(frozen=True)
class Status(Notice):
    """What the owner is told about the digest. Times are in the webhook's time zone."""

    address: str
    zone: str
    has_puzzle: bool
    due_at: str
    sent_at: str
    failure: str
    failed_at: str
    test: str
    is_test_imminent: bool


def notice(league: League) -> Notice | None:
    stored = Webhook.objects.filter(league=league).only("service", "due_at").first()
    return Notice(SERVICES[stored.service].name, stored.is_on) if stored else None


def status(webhook: Webhook) -> Status:
    zone = first_zone(webhook.time_zone)

    def local(moment: datetime | None) -> str:
        return date_format(moment.astimezone(zone), "DATETIME_FORMAT") if moment else ""

    is_pending = webhook.test in (Webhook.Test.WAITING, Webhook.Test.SENDING)
    is_recent = bool(
        webhook.test_asked_at and timezone.now() - webhook.test_asked_at < TEST_PATIENCE
    )
    is_paused = bool(webhook.paused_until and webhook.paused_until > timezone.now() + TEST_PATIENCE)
    return Status(
        service=SERVICES[webhook.service].name,
        is_on=webhook.is_on,
        address=_in_part(webhook.url),
        zone=zone.key,
        has_puzzle=webhook.league.edition.is_offered,
        due_at=local(webhook.due_at),
        sent_at=local(webhook.sent_at),
        failure=_explain(webhook) if webhook.failure else "",
        failed_at=local(webhook.failed_at),
        test=webhook.test,
        is_test_imminent=is_pending and is_recent and not is_paused,
    )


def _in_part(url: str) -> str:
    """Abbreviate the secret address to just enough for the owner to recognise it."""
    host = outbound.host_of(url)
    is_long = len(url.partition(host)[2]) >= SHORTEST_WITH_ENDING
    return f"{host}/…{url[-SHOWN_ENDING:] if is_long else ''}"


def _explain(webhook: Webhook) -> str:
    if is_retired(webhook.url):
        return str(TEAMS_HAS_RETIRED_IT)
    failure = webhook.failure
    if not failure.isdecimal():
        return {
            Failure.NOT_ALLOWED: _("This site no longer allows messages to that host."),
            Failure.UNREACHABLE: _("Could not reach the chat service."),
            Failure.NO_REPLY: _(
                "The chat service did not respond. The message may still have arrived."
            ),
        }[Failure[failure]]
    code = int(failure)
    if code in outbound.GONE:
        reason = _("The webhook or its channel no longer exists.")
    elif code == HTTPStatus.TOO_MANY_REQUESTS:
        reason = _("The chat service is getting too many messages.")
    elif code < HTTPStatus.BAD_REQUEST:
        reason = _("The URL redirects somewhere else, and this site does not follow redirects.")
    elif code < HTTPStatus.INTERNAL_SERVER_ERROR:
        reason = _("The chat service rejected the message.")
    else:
        reason = _("The chat service had an error.")
    return f"{reason} (HTTP {code})"
