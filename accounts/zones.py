"""Which time zone a visitor is in."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings

_zone_names = cache(available_timezones)


def is_zone(name: object) -> bool:
    # ZoneInfo() itself raises four different errors for bad names.
    return isinstance(name, str) and name != "" and name in _zone_names()


def first_zone(*names: object) -> ZoneInfo:
    """The first real zone among `names`, or else the site's."""
    return ZoneInfo(next((str(name) for name in names if is_zone(name)), settings.TIME_ZONE))
