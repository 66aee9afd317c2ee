"""The chat services: how each one's webhook addresses look, and what it is sent."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import outbound
from games.leagues.digest.wording import LONGEST, Digest

DISCORD_SUPPRESS_EMBEDS = 1 << 2
RETIRED_TEAMS_HOSTS = "*.webhook.office.com"
TEAMS_HAS_RETIRED_IT = gettext_lazy(
    "Microsoft has retired this kind of Teams webhook. Make a new one in the Workflows app."
)


@dataclass(frozen=True)
class Service:
    slug: str
    name: str
    hosts: tuple[str, ...]
    path: str
    """A regular expression that matches the whole path of a webhook's address."""
    payload: Callable[[Digest], dict[str, Any]]
    longest: int = LONGEST

    def has_path(self, url: str) -> bool:
        return re.fullmatch(self.path, urlsplit(url).path) is not None

    def call(self, url: str, digest: Digest, origin: str) -> outbound.Call:
        """Build the request that posts a digest from the site at `origin`."""
        body = json.dumps(self.payload(digest), ensure_ascii=False).encode()
        return outbound.Call(url, body, {"Content-Type": "application/json; charset=utf-8"})


class Discord(Service):
    def call(self, url: str, digest: Digest, origin: str) -> outbound.Call:
        parts = urlsplit(url)
        # The address that Discord hands out means API v6, whose Retry-After is in milliseconds.
        path = re.sub(r"^/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", parts.path)
        # Without `wait`, it reports success for a message that it has not saved.
        query = "&".join(filter(None, [parts.query, "wait=true"]))
        call = super().call(parts._replace(path=path, query=query).geturl(), digest, origin)
        agent = f"DiscordBot ({origin}, {version('soldle')})"  # the form that it requires
        return replace(call, headers={**call.headers, "User-Agent": agent})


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
    attachment = {
        "contentType": "application/vnd.microsoft.card.adaptive",
        "contentUrl": None,  # required, and always null
        "content": card,
    }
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
        Discord(
            "discord",
            "Discord",
            ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"),
            r"/api(/v\d+)?/webhooks/\d+/[\w.-]+/?",
            _discord,
            longest=2000,
        ),
        Service(
            "teams",
            "Microsoft Teams",
            ("*.environment.api.powerplatform.com", "*.logic.azure.com"),
            r"(/powerautomate/.+)?/workflows/.+",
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


def is_retired(url: str) -> bool:
    """Whether it is the address of an Office 365 connector, which Teams no longer serves."""
    return outbound.is_at(url, [RETIRED_TEAMS_HOSTS])


def by_host(url: str) -> Service | None:
    """Find the service by the address's host. None for a host from SOLDLE_OUTBOUND_HOSTS."""
    return next((each for each in SERVICES.values() if outbound.is_at(url, each.hosts)), None)


def by_path(url: str) -> Service:
    """Guess the service from the address's path.

    The default is Mattermost, whose plain `text` is what most self-hosted chats accept.
    """
    return next((service for service in SERVICES.values() if service.has_path(url)), MATTERMOST)
