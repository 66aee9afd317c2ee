"""The form field for the origins that may embed the game."""

import re
from typing import Any

from django import forms

MAX_LENGTH = 2000
"""The origins go in a response header, and proxies allow only a few kilobytes of headers."""
ADDRESS = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>[^/:?#]+)(?::(?P<port>[0-9]{1,5}))?([/?#].*)?"
)
HOST = re.compile(r"(\*\.[a-z0-9-]+\.)?[a-z0-9-]+(\.[a-z0-9-]+)*")
USUAL_PORTS = {"http": 80, "https": 443}


class OriginsField(forms.CharField):
    widget = forms.Textarea({"rows": 3, "class": "vLargeTextField"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_LENGTH, **options)

    def prepare_value(self, value: str | list[str] | None) -> str | None:
        return "\n".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (initial or []) != (data or "").split()

    def clean(self, value: Any) -> list[str]:
        typed = re.findall(r"[^\s,]+", super().clean(value))
        origins = list(dict.fromkeys(map(_origin, typed)))
        if len(" ".join(origins)) > MAX_LENGTH:
            raise forms.ValidationError(
                f"That list is too long: the limit is {MAX_LENGTH} characters."
            )
        return origins


def _origin(typed: str) -> str:
    """Turn a typed address into an origin, built only from checked parts as it goes in a header."""
    refusal = forms.ValidationError(
        f"“{typed}” is not a site’s address. Write each like https://learn.example.org, "
        "on a line of its own."
    )
    if not (address := ADDRESS.fullmatch(typed.lower())):
        raise refusal
    try:
        host = address["host"].encode("idna").decode()
    except UnicodeError:
        raise refusal from None
    scheme = address["scheme"] or "https"
    port = int(address["port"] or USUAL_PORTS[scheme])
    is_stray_word = not address["scheme"] and "." not in host
    if is_stray_word or not HOST.fullmatch(host) or not 0 < port < 2**16:
        raise refusal
    return f"{scheme}://{host}" + ("" if port == USUAL_PORTS[scheme] else f":{port}")
