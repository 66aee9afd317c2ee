"""Tells what came with Soldle from what a site made for itself under the same name.

A release may bring a list or a language whose name an admin already uses. The site's stays.
"""

from pathlib import Path

from django.conf import settings

from games.languages import fixture_files, languages
from games.models import Seed

FIRST_LISTS = {"countries", "en", "es", "fr", "he", "ja", "pt"}
"""These are older than the record that `note_loaded` keeps."""


def folder() -> Path:
    return Path(settings.SOLDLE_FIXTURE_DIRS[0])


def has(path: Path) -> bool:
    """Whether this file or folder came with Soldle."""
    return path.is_relative_to(folder())


def note_loaded(slug: str) -> None:
    if slug not in FIRST_LISTS:
        Seed.objects.get_or_create(name=f"shipped:{slug}")


def was_loaded(slug: str) -> bool:
    """Whether the site took Soldle's list of this name. If so, its files only adjust that list."""
    return slug in FIRST_LISTS or Seed.objects.filter(name=f"shipped:{slug}").exists()


def is_own_language(code: str) -> bool:
    """Whether the site defined this language itself, so that Soldle's files are not for it."""
    path = fixture_files("language.toml").get(code)
    has_own_folder = not (path and has(path)) and not was_loaded(code)
    return has_own_folder or languages().is_overridden(code)
