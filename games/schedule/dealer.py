"""Deals an edition's puzzles: chooses each day's answers, and stores them."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Edition, Puzzle
from games.rules import calendar
from games.rules.draw import draw
from games.rules.modes import MODES
from games.rules.state import Entry


class ScheduleError(Exception):
    """A day cannot be dealt or changed. The message is for the admin, and names the cause."""


class Deck:
    """Chooses an edition's answers, and stores nothing. It reads the pool at most once."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    @cached_property
    def pool(self) -> set[str]:
        return set(self.edition.pool().values_list("key", flat=True))

    @cached_property
    def unplayable(self) -> str | None:
        return unplayable_reason(self.edition)

    @cached_property
    def hand_size(self) -> int:
        return hand_size(self.edition, available=max(Counter(map(len, self.pool)).values()))

    @cached_property
    def dealt(self) -> dict[date, list[str]]:
        history = self.edition.puzzles.daily().values_list("date", "answers")
        return {day: [answer[0] for answer in answers] for day, answers in history if day}

    def choose(self, day: date) -> Sequence[Entry]:
        """Choose a day's answers.

        For a past date the choice follows from the site's secret, so the same puzzle can be shown
        again without being stored.
        """
        if self.unplayable:
            raise ScheduleError(self.unplayable)
        secret = None
        if day < calendar.earliest_open(timezone.now()):
            secret = salted_hmac(__name__, f"{self.edition.pk} {day}", algorithm="sha256").digest()
        keys = draw(self.pool, self.hand_size, day, self.dealt, secret)
        return self.edition.word_list.words.entries(keys)


class Dealer(Deck):
    """A Deck that stores what it chooses. It locks the edition until the transaction ends."""

    def __init__(self, edition: Edition) -> None:
        super().__init__(Edition.objects.select_for_update(no_key=True).get(pk=edition.pk))

    def deal(self, day: date) -> Puzzle:
        """Deal the day again or for the first time. Its old answers still count as used."""
        answers = self.choose(day)
        puzzle = self._write(day, answers)
        self.dealt[day] = [answer.key for answer in answers]
        return puzzle

    def replace(self, puzzles: Iterable[Puzzle]) -> None:
        """Deal these days as if for the first time, or delete them if the edition is unplayable.

        A day with a clue, a note or a link is never deleted, and so keeps its word.
        """
        days = sorted(puzzle.date for puzzle in puzzles if puzzle.date)
        if days and self.unplayable:
            self.edition.puzzles.filter(date__in=days, is_started=False).without_texts().delete()
            return
        for day in days:
            del self.dealt[day]
        for day in days:
            with contextlib.suppress(ScheduleError):  # its first guess has just come in
                self.deal(day)

    def _write(self, day: date, answers: Sequence[Entry]) -> Puzzle:
        edition = self.edition
        if day < edition.first_date:
            raise ScheduleError(f"{edition} begins on {edition.first_date}, after {day}.")
        fields = edition.puzzle_fields(answers) | {"is_pinned": False, "pool_size": len(self.pool)}
        puzzle, is_new = edition.puzzles.get_or_create(date=day, defaults=fields)
        if is_new:
            return puzzle
        # Conditional, because a first guess starts the puzzle without taking the edition's lock.
        if not edition.puzzles.filter(date=day, is_started=False).update(**fields):
            raise ScheduleError(
                f"Someone has already played {edition} for {day}, so its word can’t be changed."
            )
        return edition.puzzles.get(date=day)


def hand_size(edition: Edition, available: int) -> int:
    """Return how many answers one puzzle gets, when `available` words are of one length."""
    return min(MODES[edition.mode].hand_sizes(edition.boards)[-1], available)


def unplayable_reason(edition: Edition, sizes: Mapping[int, int] | None = None) -> str | None:
    """Return why the edition cannot be dealt, or None if it can.

    Pass `sizes`, the pool's count of words by length, to save a query.
    """
    mode = MODES[edition.mode]
    if objection := mode.objection(edition.boards, edition.first_letter_given):
        return objection
    if edition.boards > 1 and edition.tries < edition.boards:
        return f"{edition.boards} boards cannot be solved in fewer than {edition.boards} tries."
    fewest = mode.hand_sizes(edition.boards)[0]
    if sizes is None:
        sizes = edition.pool().by_length()
    if max(sizes.values(), default=0) >= fewest:
        return None
    lack = "no answers" if fewest == 1 else f"fewer than {fewest} answers of one length"
    return f"The list “{edition.word_list}” has {lack} with {edition.needs}."
