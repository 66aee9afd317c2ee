"""Marks the routes of a feature that an admin can turn off at /admin/site/."""

from collections.abc import Callable
from typing import Any

from django.urls import URLPattern


def part_of(*features: str, routes: list[URLPattern]) -> list[URLPattern]:
    """Make the routes answer 404 when an admin has turned off all of these features."""
    for route in routes:
        route.callback.features = features  # type: ignore[attr-defined]
    return routes


def features_of(view: Callable[..., Any]) -> tuple[str, ...]:
    return getattr(view, "features", ())
