"""The daily puzzles: finding today's, and dealing ahead."""

from datetime import date

from django.db import transaction
from django.utils import timezone

from games import cache
from games.models import Edition, Puzzle
from games.models.puzzles import PuzzleQuerySet
from games.rules import calendar
from games.schedule.dealer import Dealer, Deck

DAYS_AHEAD = 14
DEALING = "dealing"
"""The name of the Chore that records when dealing last ran."""


def open_daily(slug: str, day: date) -> Puzzle | None:
    """Return this date's puzzle, dealing it if need be. None if the date has not opened yet."""
    if day > calendar.latest_open(timezone.now()):
        return None
    puzzle = _stored_daily(slug, day)
    if puzzle is None or not puzzle.is_started:  # an admin may still change it
        cache.discard(_stored_daily, slug, day)
    if puzzle:
        return puzzle
    edition = _running_edition(slug, day)
    return deal(edition, day) if edition else None


def shown_daily(slug: str, day: date) -> Puzzle | None:
    """Like `open_daily`, but store no puzzle for a past date, so that crawlers add no rows."""
    if day >= calendar.earliest_open(timezone.now()) or _stored_daily(slug, day):
        return open_daily(slug, day)
    cache.discard(_stored_daily, slug, day)
    if not (edition := _running_edition(slug, day)):
        return None
    return Puzzle(edition=edition, date=day, **edition.puzzle_fields(Deck(edition).choose(day)))


def _running_edition(slug: str, day: date) -> Edition | None:
    return Edition.objects.filter(slug=slug, is_active=True, first_date__lte=day).first()


@cache.cached(size=512)
def _stored_daily(slug: str, day: date) -> Puzzle | None:
    dailies = Puzzle.objects.select_related("edition").filter(edition__is_active=True)
    return dailies.filter(edition__slug=slug, edition__first_date__lte=day, date=day).first()


@transaction.atomic
def deal(edition: Edition, day: date) -> Puzzle:
    """Return the day's puzzle, dealing it if need be. Concurrent callers get the same one."""
    dealer = Dealer(edition)
    return dealer.edition.puzzles.filter(date=day).first() or dealer.deal(day)


@transaction.atomic
def deal_again(edition: Edition, day: date) -> Puzzle:
    return Dealer(edition).deal(day)


@transaction.atomic
def deal_ahead(edition: Edition, days: int = DAYS_AHEAD) -> int:
    """Deal the open dates and the `days` after them. Returns how many were missing."""
    dealer, now = Dealer(edition), timezone.now()
    first = max(calendar.earliest_open(now), dealer.edition.first_date)
    count = (calendar.latest_open(now) - first).days + 1 + days
    dealt = set(edition.puzzles.filter(date__gte=first).values_list("date", flat=True))
    missing = sorted({first + calendar.DAY * offset for offset in range(count)} - dealt)
    for day in missing:
        dealer.deal(day)
    return len(missing)


def answer_keys(puzzle: Puzzle) -> set[str]:
    return {answer.key for answer in puzzle.deal.answers}


def unopened(edition: Edition) -> PuzzleQuerySet:
    """Return the puzzles dealt for dates that have not begun in any time zone."""
    return edition.puzzles.filter(date__gt=calendar.latest_open(timezone.now()), is_started=False)
