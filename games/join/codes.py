"""The short codes that /join/ takes. No two rooms or sets have the same one."""

from typing import Any

from django.db.models import QuerySet

from games import features
from games.models import short_codes
from games.web.requests import Request

LENGTH = 6


def joinable() -> dict[str, QuerySet[Any]]:
    """The rows that have a short code, by the name of their feature."""
    return {each.name: each.joinable for each in features.installed() if each.joinable is not None}


def unused() -> str:
    while True:
        code = short_codes.new(LENGTH)
        if not any(rows.filter(short_code=code).exists() for rows in joinable().values()):
            return code


def destination(request: Request, typed: str) -> str | None:
    """Where a code leads, if it belongs to a feature that the site offers."""
    code = short_codes.read(typed)
    for feature in features.installed():
        if feature.joinable is None or not request.site.offers(feature.name):
            continue
        if found := feature.joinable.filter(short_code=code).first():
            return feature.who_url(request, found) or str(found.get_invite_url())
    return None
