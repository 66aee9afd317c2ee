"""The daily puzzles: finding today's, dealing ahead, and changing the days to come."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games import wording
from games.dealer import Dealer
from games.dealer import ScheduleError as ScheduleError
from games.memory import Memory
from games.models import Edition, Puzzle, WordList
from games.models.puzzles import PuzzleQuerySet
from games.rules import calendar
from games.rules.modes import MODES
from games.rules.refusals import Refusal
from games.rules.state import Entry
from games.words.lexicon import current_lexicon

DAYS_AHEAD = 14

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


@transaction.atomic
def pin(edition: Edition, day: date, words: Sequence[str]) -> Puzzle:
    """Make these words the day's answers, in board order."""
    dealer = Dealer(edition)
    puzzle = dealer.write(day, _pinnable(dealer.edition, words), pinned=True)
    # Had chance already put one of them on a coming day, it would come up twice.
    keys, chance = _keys(puzzle), _unopened(edition).filter(is_pinned=False)
    dealer.replace(other for other in chance if keys & _keys(other))
    return puzzle


@transaction.atomic
def follow_rules(edition: Edition) -> list[date]:
    """After a change to an edition, deal its unopened days again, but for pins that still fit.

    Until it has been played, its open days change too: its maker is correcting a mistake.
    Returns the dates that lost their pins.
    """
    dealer = Dealer(edition)
    edition = dealer.edition
    unstarted = edition.puzzles.filter(is_started=False)
    unstarted.filter(date__lt=edition.first_date).delete()
    days = _unopened(edition) if edition.is_played() else unstarted
    unfit = []
    for puzzle in days.filter(is_pinned=True):
        try:
            answers = _pinnable(edition, [answer.text for answer in puzzle.deal.answers])
        except ScheduleError:
            unfit.append(puzzle)
        else:
            days.filter(pk=puzzle.pk).update(**edition.puzzle_fields(answers))
    dealer.replace([*unfit, *days.filter(is_pinned=False)])
    return sorted(puzzle.date for puzzle in unfit if puzzle.date)


@transaction.atomic
def follow_words(word_list: WordList) -> None:
    """After a change to a list, bring the unopened days in line with it.

    A day is dealt again if it holds a word that it could no longer get, or if its pool has grown,
    so that new words have their chance. The others keep their words, with the new text and clues.
    """
    users = Q(word_list=word_list) | Q(word_list__also_accepts=word_list)
    for edition in Edition.objects.filter(users).order_by("pk"):
        dealer, outdated = Dealer(edition), []
        for puzzle in _unopened(edition):
            if _is_outdated(puzzle, dealer):
                outdated.append(puzzle)
            else:
                _refresh(puzzle)
        dealer.replace(outdated)


def _is_outdated(puzzle: Puzzle, dealer: Dealer) -> bool:
    keys = _keys(puzzle)
    if puzzle.is_pinned:
        lexicons = {
            size: current_lexicon(puzzle.word_list_id, size) for size in set(map(len, keys))
        }
        return any(lexicons[len(key)].blocks(key) for key in keys)
    return len(dealer.pool) > puzzle.pool_size or not keys <= dealer.pool


def _refresh(puzzle: Puzzle) -> None:
    fresh = {entry.key: entry for entry in puzzle.word_list.words.entries(_keys(puzzle))}
    answers = [fresh.get(answer.key, answer).stored() for answer in puzzle.deal.answers]
    if answers != puzzle.answers:
        Puzzle.objects.filter(pk=puzzle.pk, is_started=False).update(answers=answers)


def _keys(puzzle: Puzzle) -> set[str]:
    return {answer.key for answer in puzzle.deal.answers}


def _unopened(edition: Edition) -> PuzzleQuerySet:
    return edition.puzzles.filter(date__gt=calendar.latest_open(timezone.now()), is_started=False)


def _pinnable(edition: Edition, words: Sequence[str]) -> list[Entry]:
    answers = [_accepted(edition, word) for word in words]
    keys = {answer.key for answer in answers}
    wanted = MODES[edition.mode].hand_sizes(edition.boards)
    if len(answers) not in wanted:
        count = f"{wanted[0]} to {wanted[-1]}" if len(wanted) > 1 else wanted[0]
        raise ScheduleError(f"{edition} takes {count} word(s) a day, not {len(answers)}.")
    if len(keys) != len(answers):
        raise ScheduleError("Each board needs a different word.")
    if len(set(map(len, keys))) > 1:
        raise ScheduleError("The words of one day must all have the same length.")
    return answers


def _accepted(edition: Edition, word: str) -> Entry:
    try:
        key = edition.word_list.alphabet.fold(word)
    except Refusal as refusal:
        raise ScheduleError(wording.refusal(refusal, edition.word_list.alphabet)) from None
    entry = current_lexicon(edition.word_list_id, len(key)).look_up(key)
    length = MODES[edition.mode].board_length([entry or Entry(key, key)]) if key else None
    if length and not edition.min_length <= length <= edition.max_length:
        raise ScheduleError(f"“{word}” has {length} letters; {edition} takes {edition.lengths}.")
    if not entry or not (length or entry.place):
        raise ScheduleError(f"“{word}” is not a word that {edition} accepts as a guess.")
    return next(iter(edition.word_list.words.entries([entry.key])), entry)
