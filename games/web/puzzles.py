"""The stored puzzle that an address names, for the pages that follow a finished game."""

from datetime import date

from django.shortcuts import get_object_or_404

from games.models import Edition, Puzzle


def stored_daily_or_404(slug: str, day: date) -> Puzzle:
    puzzles = Puzzle.objects.select_related("edition")
    return get_object_or_404(puzzles, edition__slug=slug, edition__is_active=True, date=day)


def stored_practice_or_404(slug: str, code: str) -> Puzzle:
    edition = get_object_or_404(Edition, slug=slug, is_active=True, word_list__is_public=True)
    return get_object_or_404(edition.puzzles.all(), code=edition.practice_code(code))
