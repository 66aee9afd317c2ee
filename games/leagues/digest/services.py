"""The chat services: how each one's webhook addresses look, and what it is sent."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from games import outbound
from games.leagues.digest.wording import LONGEST, Digest

DISCORD_SUPPRESS_EMBEDS = 1 << 2


@dataclass(frozen=True)
class Service:
    slug: str
    name: str
    hosts: tuple[str, ...]
    path: str
    """A regular expression that matches the whole path of a webhook's address."""
    payload: Callable[[Digest], dict[str, Any]]
    longest: int = LONGEST
    query: str = ""
    """A query string to add to the webhook's address."""

    def has_path(self, url: str) -> bool:
        return re.fullmatch(self.path, urlsplit(url).path) is not None

    def call(self, url: str, digest: Digest) -> outbound.Call:
        body = json.dumps(self.payload(digest), ensure_ascii=False).encode()
        parts = urlsplit(url)
        url = parts._replace(query="&".join(filter(None, [parts.query, self.query]))).geturl()
        return outbound.Call(url, body, {"Content-Type": "application/json; charset=utf-8"})


def _slack(digest: Digest) -> dict[str, Any]:
    return {"text": digest.text(bold="*"), "unfurl_links": False, "unfurl_media": False}


def _discord(digest: Digest) -> dict[str, Any]:
    return {
        "content": digest.text(bold="**"),
        "allowed_mentions": {"parse": []},
        "flags": DISCORD_SUPPRESS_EMBEDS,
    }


def _teams(digest: Digest) -> dict[str, Any]:
    """Build a card with a block for each line, since Teams's clients disagree about line breaks."""
    blocks: list[dict[str, Any]] = []
    for section in digest.sections:
        lines = [{"text": section.heading, "weight": "Bolder"}] if section.heading else []
        lines += [{"text": line} for line in section.lines]
        blocks += [
            {"type": "TextBlock", "wrap": True, "spacing": "None" if index else "Medium"} | line
            for index, line in enumerate(lines)
        ]
    card = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": blocks,
        "actions": [
            {"type": "Action.OpenUrl", "title": _("Play today’s puzzle"), "url": digest.link}
        ],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _google_chat(digest: Digest) -> dict[str, Any]:
    return {"text": digest.text(bold="*")}


def _mattermost(digest: Digest) -> dict[str, Any]:
    return {"text": digest.text(bold="**")}


MATTERMOST = Service("mattermost", "Mattermost", (), r".*/hooks/\w+", _mattermost)
SERVICES = {
    service.slug: service
    for service in [
        Service("slack", "Slack", ("hooks.slack.com",), r"/services/.+", _slack),
        Service(
            "discord",
            "Discord",
            ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"),
            r"/api(/v\d+)?/webhooks/\d+/[\w.-]+/?",
            _discord,
            longest=2000,
            query="wait=true",  # or it reports success for a message that it has not saved
        ),
        Service(
            "teams",
            "Microsoft Teams",
            ("*.environment.api.powerplatform.com", "*.logic.azure.com", "*.webhook.office.com"),
            r"(/powerautomate/.+)?/workflows/.+|/webhookb2/.+",
            _teams,
        ),
        Service(
            "google_chat",
            "Google Chat",
            ("chat.googleapis.com",),
            r"/v1/spaces/[^/]+/messages",
            _google_chat,
        ),
        MATTERMOST,
    ]
}
HOSTS = [host for service in SERVICES.values() for host in service.hosts]


def by_host(url: str) -> Service | None:
    """Find the service by the address's host. None for a host from SOLDLE_OUTBOUND_HOSTS."""
    host = urlsplit(url).hostname or ""
    for service in SERVICES.values():
        if any(fnmatchcase(host, pattern) for pattern in service.hosts):
            return service
    return None


def by_path(url: str) -> Service:
    """Guess the service from the address's path.

    The default is Mattermost, whose plain `text` is what most self-hosted chats accept.
    """
    return next((service for service in SERVICES.values() if service.has_path(url)), MATTERMOST)
