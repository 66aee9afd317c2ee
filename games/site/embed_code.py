"""The HTML that an editor pastes into their own page to show an edition there."""

from urllib.parse import urlsplit

from django.http.request import split_domain_port
from django.utils.html import escape

from accounts.origin import LOOPBACK


def iframe(address: str, title: str) -> str:
    """Without `allow`, a frame on another origin can neither share a result nor copy it."""
    return (
        f'<iframe src="{escape(address)}" title="{escape(title)}" width="480" height="640" '
        'style="max-width: 100%; border: 0" allow="clipboard-write; web-share" loading="lazy">'
        "</iframe>"
    )


def works_on_other_domains(address: str) -> bool:
    """Whether browsers keep a `Secure` cookie from this address, as a frame's must be."""
    parts = urlsplit(address)
    return parts.scheme == "https" or bool(LOOPBACK.fullmatch(split_domain_port(parts.netloc)[0]))
