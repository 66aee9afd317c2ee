"""Marks the routes of a feature that an admin can turn off at /admin/site/."""

from collections.abc import Callable
from typing import Any

from django.urls import URLPattern


def part_of(*features: str, routes: list[URLPattern]) -> list[URLPattern]:
    """The routes answer 404 once all of these features are turned off."""
    for route in routes:
        route.callback.features = features  # type: ignore[attr-defined]
    return routes


def features_of(view: Callable[..., Any]) -> tuple[str, ...]:
    return getattr(view, "features", ())
