"""Deals the daily puzzles."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone

from games import wording
from games.memory import Memory
from games.models import Edition, Puzzle
from games.models.puzzles import PuzzleQuerySet
from games.rules import calendar
from games.rules.draw import draw
from games.rules.modes import MODES
from games.rules.refusals import Refusal
from games.rules.state import Entry
from games.words.lexicon import current_lexicon

DAYS_AHEAD = 14


class ScheduleError(Exception):
    """A day cannot be dealt or changed. The message is for the admin, and names the cause."""


_started: Memory[tuple[str, date], Puzzle] = Memory(size=512)


def open_daily(slug: str, day: date) -> Puzzle | None:
    """The puzzle that players get for this date, dealt now if need be. None before it opens."""
    if day > calendar.latest_open(timezone.now()):
        return None
    if puzzle := _started.get((slug, day)):
        return puzzle
    dailies = Puzzle.objects.select_related("edition").filter(edition__is_active=True)
    puzzle = dailies.filter(edition__slug=slug, date=day).first()
    if puzzle is None:
        edition = Edition.objects.filter(slug=slug, is_active=True, first_date__lte=day).first()
        return deal(edition, day) if edition else None
    # Until someone has guessed on it, an admin may still change it.
    return _started.keep((slug, day), puzzle) if puzzle.is_started else puzzle


@transaction.atomic
def deal(edition: Edition, day: date) -> Puzzle:
    """The day's puzzle, dealt if it has not been. Any number of callers get the same one."""
    edition = _lock(edition)
    return edition.puzzles.filter(date=day).first() or _write(edition, day, _draw(edition, day))


def deal_ahead(edition: Edition, days: int = DAYS_AHEAD) -> int:
    """Deal the open dates and the `days` after them. Returns how many were missing."""
    now = timezone.now()
    first = max(calendar.earliest_open(now), edition.first_date)
    count = (calendar.latest_open(now) - first).days + 1 + days
    dealt = set(edition.puzzles.filter(date__gte=first).values_list("date", flat=True))
    missing = sorted({first + calendar.DAY * offset for offset in range(count)} - dealt)
    for day in missing:
        deal(edition, day)
    return len(missing)


@transaction.atomic
def pin(edition: Edition, day: date, words: Sequence[str]) -> Puzzle:
    """Make these words the day's answers, in board order."""
    edition = _lock(edition)
    answers = [_accepted(edition, word) for word in words]
    wanted = MODES[edition.mode].hand_size(edition.boards)
    if len(answers) != wanted:
        raise ScheduleError(f"{edition} takes {wanted} word(s) a day, not {len(answers)}.")
    if len({answer.key for answer in answers}) != wanted:
        raise ScheduleError("Each board needs a different word.")
    if len({len(answer.key) for answer in answers}) > 1:
        raise ScheduleError("The words of one day must all have the same length.")
    puzzle = _write(edition, day, answers, pinned=True)
    # Had chance already put one of them on a coming day, it would come up twice.
    keys = {answer.key for answer in answers}
    for other in _unopened(edition).filter(is_pinned=False):
        if other.date and keys & {answer.key for answer in other.deal.answers}:
            _write(edition, other.date, _draw(edition, other.date))
    return puzzle


@transaction.atomic
def redeal_unopened(edition: Edition) -> None:
    """After a change of pool or rules, deal again the days that are neither open nor pinned."""
    edition = _lock(edition)
    outdated = _unopened(edition).filter(is_pinned=False)
    days = sorted(puzzle.date for puzzle in outdated if puzzle.date)
    outdated.delete()
    if unplayable_reason(edition) is None:
        for day in days:
            deal(edition, day)


def unplayable_reason(edition: Edition) -> str | None:
    wanted = MODES[edition.mode].hand_size(edition.boards)
    lengths = Counter(edition.pool().values_list("length", flat=True))
    if max(lengths.values(), default=0) >= wanted:
        return None
    lack = "no answers" if wanted == 1 else f"fewer than {wanted} answers of one length"
    return f"The list “{edition.word_list}” has {lack} with {_lengths(edition)} letters."


def _lengths(edition: Edition) -> str:
    shortest, longest = edition.min_length, edition.max_length
    return str(shortest) if shortest == longest else f"{shortest} to {longest}"


def _lock(edition: Edition) -> Edition:
    """One dealer at a time for an edition, with its latest rules."""
    return Edition.objects.select_for_update(no_key=True).get(pk=edition.pk)


def _unopened(edition: Edition) -> PuzzleQuerySet:
    return edition.puzzles.filter(date__gt=calendar.latest_open(timezone.now()), is_started=False)


def _draw(edition: Edition, day: date) -> list[Entry]:
    if reason := unplayable_reason(edition):
        raise ScheduleError(reason)
    pool = {word[0]: word for word in edition.pool().values_list("key", "text", "clue")}
    history = edition.puzzles.daily().values_list("date", "answers")
    dealt = {other: [answer[0] for answer in answers] for other, answers in history if other}
    keys = draw(pool, MODES[edition.mode].hand_size(edition.boards), day, dealt)
    return [Entry(*pool[key]) for key in keys]


def _accepted(edition: Edition, word: str) -> Entry:
    try:
        key = edition.word_list.alphabet.fold(word)
    except Refusal as refusal:
        raise ScheduleError(wording.refusal(refusal, edition.word_list.alphabet)) from None
    if not edition.min_length <= len(key) <= edition.max_length:
        raise ScheduleError(
            f"“{word}” has {len(key)} letters; {edition} takes {_lengths(edition)}."
        )
    entry = current_lexicon(edition.word_list_id, len(key)).look_up(key)
    if entry is None:
        raise ScheduleError(f"“{word}” is not a word that {edition} accepts as a guess.")
    clue = edition.word_list.words.filter(key=key).values_list("clue", flat=True).first()
    return entry._replace(clue=clue or "")


def _write(edition: Edition, day: date, answers: Sequence[Entry], pinned: bool = False) -> Puzzle:
    if day < edition.first_date:
        raise ScheduleError(f"{edition} begins on {edition.first_date}, after {day}.")
    fields = edition.copy_of_rules() | {
        "language": edition.word_list.language,
        "length": len(answers[0].key),
        "answers": [list(answer) for answer in answers],
        "is_pinned": pinned,
    }
    puzzle, is_new = edition.puzzles.get_or_create(date=day, defaults=fields)
    if is_new:
        return puzzle
    # Conditional, because a first guess starts the puzzle without taking the edition's lock.
    if not edition.puzzles.filter(date=day, is_started=False).update(**fields):
        raise ScheduleError(f"Someone has already guessed on {edition} for {day}.")
    return edition.puzzles.get(date=day)
