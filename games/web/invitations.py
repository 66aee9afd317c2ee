"""What a page shows to invite others: a link, its QR code, and perhaps a short code to type."""

import base64
from functools import partial

import qrcode
from django.http import HttpRequest
from django.urls import reverse
from qrcode.image.svg import SvgPathFillImage

from accounts.origin import public_url
from games import cache


def invitation(
    request: HttpRequest, path: str, short_code: str = "", *, typed_at: str = "join"
) -> dict[str, object]:
    """The context for `invite.html`, `qr.html` and `short_code.html` in `templates/includes/`.

    `typed_at` names the route that takes the short code.
    """
    link = public_url(request, path)
    return {
        "invite": link,
        "qr": partial(_qr_source, link),  # drawn only if the template shows it
        "short_code": short_code,
        "join_address": public_url(request, reverse(typed_at)).partition("//")[2].rstrip("/"),
    }


@cache.cached(size=64, seconds=600)
def qr_svg(url: str) -> bytes:
    """Draw a URL's QR code. Cached, since everyone in a room's lobby is shown the same one."""
    svg: bytes = qrcode.make(url, image_factory=SvgPathFillImage).to_string()
    return svg


def _qr_source(url: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(qr_svg(url)).decode()}"
