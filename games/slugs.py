from collections.abc import Container
from itertools import count

from django.utils.text import slugify


def free_slug(name: str, taken: Container[str], fallback: str) -> str:
    """Slugify the name, numbered if it is taken. `fallback` is for a name with no ASCII."""
    stem = slugify(name[:200])[:40].strip("-_") or fallback
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
