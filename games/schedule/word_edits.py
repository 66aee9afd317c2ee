"""Brings the dealt days in line after a word list has changed."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import ngettext

from games.models import Edition, Puzzle, WordList
from games.rules import calendar
from games.rules.modes import MODES
from games.rules.state import Entry
from games.schedule import redealing
from games.schedule.days import answer_keys
from games.schedule.dealer import unplayable_reason
from games.schedule.listed import ListedWords
from games.schedule.pools import read_pools, takes_length


@dataclass
class Changes:
    """The days that an edit touches, by what becomes of them."""

    corrected: set[Puzzle] = field(default_factory=set)
    unfit: set[Puzzle] = field(default_factory=set)
    """Days whose answers are now blocked, or no longer fit the board."""
    outdated: set[Puzzle] = field(default_factory=set)
    """Days whose words are no longer answers. They are dealt again if that is possible."""
    dealt: set[Puzzle] = field(default_factory=set)
    withdrawn: set[Puzzle] = field(default_factory=set)
    lost_pins: set[Puzzle] = field(default_factory=set)
    unlisted_pins: int = 0
    in_play: int = 0


@transaction.atomic
def follow_words(
    word_list: WordList, *, keys: Set[str] | None = None, respelt: Mapping[str, str] | None = None
) -> list[str]:
    """Bring the days that have no guess in line with the list, and return notes for its editor.

    `keys` are the words that changed, where that is known, and `respelt` gives the new key for an
    old one. No note names a day or a word. The queries do not grow with the number of editions.
    """
    now, changes = timezone.now(), Changes()
    first_open, last_open = calendar.earliest_open(now), calendar.latest_open(now)
    unstarted, in_play = _lock_days(word_list, (first_open, last_open))
    touched = [day for day in unstarted + in_play if keys is None or keys & answer_keys(day)]
    respelt = respelt or {}
    listed = ListedWords(
        {puzzle.word_list_id for puzzle in touched},
        {key for puzzle in touched for key in answer_keys(puzzle)} | set(respelt.values()),
    )
    pinned = {key for day in in_play if day.is_pinned for key in answer_keys(day)}
    removed = set(word_list.removed.filter(key__in=pinned).values_list("key", flat=True))
    for puzzle in touched:
        answers = listed.corrected(puzzle, respelt)
        if puzzle.is_started:
            changes.in_play += _keeps_old_word(puzzle, answers, listed, removed)
            continue
        is_past = _date(puzzle) < first_open
        _follow(puzzle, answers, listed, changes, is_past=is_past)
        is_own_pin = puzzle.is_pinned and puzzle.word_list_id == word_list.pk
        if is_own_pin and not is_past and puzzle not in changes.unfit:
            changes.unlisted_pins += listed.lacks(puzzle, answers)
    coming = [day for day in unstarted if _date(day) > last_open and not day.is_pinned]
    redealing.store(changes.corrected)
    _deal(changes, coming)
    return _notes(changes)


def _lock_days(word_list: WordList, dates: tuple[date, date]) -> tuple[list[Puzzle], list[Puzzle]]:
    """Lock and return the list's unstarted days, with those in play between these dates.

    A first guess at the same moment either waits for the lock and sees the edit, or has already put
    its day in play.
    """
    lent = Q(word_list__also_accepts=word_list)
    days = Puzzle.objects.daily().filter(Q(word_list=word_list) | lent & Q(is_pinned=True))
    unstarted = days.filter(is_started=False)
    users = Edition.objects.filter(
        Q(word_list=word_list) | lent | Q(pk__in=unstarted.values("edition"))
    )
    users = users.select_related("word_list").select_for_update(no_key=True, of=["self"])
    editions = {edition.pk: edition for edition in users.order_by("pk")}
    locked = list(
        unstarted.filter(edition__in=editions).select_for_update(no_key=True, of=["self"])
    )
    for puzzle in locked:
        assert puzzle.edition_id
        puzzle.edition = editions[puzzle.edition_id]
    return locked, list(days.filter(is_started=True, date__range=dates))


def _keeps_old_word(
    puzzle: Puzzle, answers: Sequence[Entry], listed: ListedWords, removed: Set[str]
) -> bool:
    """Whether a day in play has an answer that the list has changed, blocked or dropped."""
    if tuple(answers) != puzzle.deal.answers or listed.blocks(puzzle, answers):
        return True
    if puzzle.is_pinned:  # it may never have been in the list
        return listed.lacks(puzzle, answers) and bool(removed & answer_keys(puzzle))
    return not listed.deals(puzzle, answers)


def _follow(
    puzzle: Puzzle, answers: list[Entry], listed: ListedWords, changes: Changes, *, is_past: bool
) -> None:
    """Decide what becomes of a day that has no guess, given its `answers` as now written."""
    is_corrected = tuple(answers) != puzzle.deal.answers
    if listed.blocks(puzzle, answers) or (is_corrected and not _fits(puzzle, answers)):
        changes.unfit.add(puzzle)
        if puzzle.is_pinned:
            changes.lost_pins.add(puzzle)
        return
    if is_corrected:
        puzzle.answers = [answer.stored() for answer in answers]
        puzzle.length = MODES[puzzle.mode].board_length(answers)
        del puzzle.deal
        changes.corrected.add(puzzle)
    # A past day keeps a dropped word, or a replacement list would be used up on the archive.
    if not (puzzle.is_pinned or is_past or listed.deals(puzzle, answers)):
        changes.outdated.add(puzzle)


def _fits(puzzle: Puzzle, answers: Sequence[Entry]) -> bool:
    """Whether the corrected answers still make a board."""
    assert puzzle.edition
    length = MODES[puzzle.mode].board_length(answers)
    if not length:
        return all(answer.place for answer in answers)
    keys = {answer.key for answer in answers}
    is_taken = length == puzzle.length or takes_length(puzzle.edition, length)
    return is_taken and len(keys) == len(answers) and set(map(len, keys)) == {length}


def _deal(changes: Changes, coming: Collection[Puzzle]) -> None:
    """Deal the unfit and outdated days again, and the `coming` ones if there are new answers."""
    due, may_change = changes.unfit | changes.outdated, set(coming)
    by_edition: dict[Edition, set[Puzzle]] = defaultdict(set)
    for puzzle in due | may_change:
        assert puzzle.edition
        by_edition[puzzle.edition].add(puzzle)
    pools, histories = read_pools(by_edition), redealing.read_histories(by_edition)
    hands: dict[Puzzle, list[str]] = {}
    resized = []
    for edition, puzzles in by_edition.items():
        pool, history, ahead = pools[edition], histories[edition.pk], puzzles & may_change
        if unplayable_reason(edition, pool.sizes):
            kept = {puzzle for puzzle in puzzles if puzzle.has_texts}  # or those would be lost
            changes.withdrawn |= (ahead | (puzzles & changes.unfit)) - kept
            changes.lost_pins -= kept
            continue
        if not redealing.has_new_words(edition, pool, ahead, history):
            puzzles &= due
        for puzzle in ahead - puzzles:
            if puzzle.pool_size != len(pool):  # or the next answer to be added would go unnoticed
                puzzle.pool_size = len(pool)
                resized.append(puzzle)
        if puzzles:
            drawn = redealing.draw_days(edition, pool, set(map(_date, puzzles)), history)
            hands |= {puzzle: drawn[_date(puzzle)] for puzzle in puzzles}
    redealing.give_hands(hands, pools)
    changes.dealt = set(hands)
    redealing.store([*hands, *resized])
    Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in changes.withdrawn]).delete()


def _date(puzzle: Puzzle) -> date:
    assert puzzle.date
    return puzzle.date


def _notes(changes: Changes) -> list[str]:
    notes = []
    if count := len(changes.dealt):
        note = ngettext(
            "Picked a new word for %(count)d day that nobody has played yet.",
            "Picked new words for %(count)d days that nobody has played yet.",
            count,
        )
        notes.append(note % {"count": count})
    if count := len(changes.withdrawn):
        note = ngettext(
            "%(count)d day now has no word, because too few answers are left.",
            "%(count)d days now have no word, because too few answers are left.",
            count,
        )
        notes.append(note % {"count": count})
    if count := len(changes.lost_pins):
        note = ngettext(
            "%(count)d day lost the word set by hand, because it is blocked or no longer fits.",
            "%(count)d days lost the words set by hand, because they are blocked or no longer fit.",
            count,
        )
        notes.append(note % {"count": count})
    if count := changes.unlisted_pins:
        note = ngettext(
            "%(count)d day keeps a word set by hand that is not in the list. It is marked in the "
            "schedule.",
            "%(count)d days keep words set by hand that are not in the list. They are marked in "
            "the schedule.",
            count,
        )
        notes.append(note % {"count": count})
    if count := changes.in_play:
        note = ngettext(
            "%(count)d day keeps the old word or clue, because someone has already played it.",
            "%(count)d days keep the old word or clue, because someone has already played them.",
            count,
        )
        notes.append(note % {"count": count})
    return notes
