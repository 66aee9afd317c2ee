"""Turns the words that an editor chose into answers, and says what may be wrong with them."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from games import decency, wording
from games.models import Edition, Role
from games.models.words import MAX_WORD_LENGTH
from games.rules.modes import MODES
from games.rules.refusals import Refusal
from games.rules.state import Entry
from games.schedule.dealer import ScheduleError
from games.schedule.listed import ListedWords

UNLISTED = "Not in the list"
COMPARED = 5000
"""The most words that are searched for the one that a misspelling meant."""


class DayWarning(NamedTuple):
    """Something that the editor should look at, which does not stop the day from being stored."""

    label: str
    """A few words that give nothing away, for a day whose word is hidden."""
    message: str


class PlannedWords:
    """Looks up all of a plan's words at once, in a fixed number of queries."""

    def __init__(self, edition: Edition, words: Iterable[str]) -> None:
        self.edition, self.alphabet = edition, edition.word_list.alphabet
        keys = {self.key(word) for word in words}
        self.listed = ListedWords({edition.word_list_id}, keys)
        if meant := {word.stands_for for word in self.listed.words.values()} - {""}:
            self.listed = ListedWords({edition.word_list_id}, keys | meant)

    def key(self, word: str) -> str:
        """Return the word's key, or "" if it has a character that the language lacks."""
        try:
            return self.alphabet.for_phrases.fold(" ".join(word.split()))
        except Refusal:
            return ""

    def answers(self, words: Sequence[str]) -> list[Entry]:
        """Return a day's answers, listed or not. Raises ScheduleError if they do not fit."""
        answers = [self._answer(" ".join(word.split())) for word in words]
        keys = {answer.key for answer in answers}
        wanted = MODES[self.edition.mode].hand_sizes(self.edition.boards)
        if len(answers) not in wanted:
            count = f"{wanted[0]} to {wanted[-1]}" if len(wanted) > 1 else wanted[0]
            takes = f"{count} word{pluralize(wanted[-1])}"
            raise ScheduleError(f"{self.edition} takes {takes} a day, not {len(answers)}.")
        if len(keys) != len(answers):
            raise ScheduleError("Each board needs a different word.")
        if len(set(map(len, keys))) > 1:
            raise ScheduleError("All the words for a day must be the same length.")
        return answers

    def _answer(self, text: str) -> Entry:
        edition, alphabet = self.edition, self.alphabet
        if len(text) > MAX_WORD_LENGTH:
            raise ScheduleError(f"A word can have at most {MAX_WORD_LENGTH} characters.")
        try:
            key = alphabet.for_phrases.fold(text)
        except Refusal as refusal:
            raise ScheduleError(wording.refusal(refusal, alphabet)) from None
        if not key:
            raise ScheduleError(f"“{text}” has no letters.")
        word = self.listed.find(edition, key)
        if word and word.stands_for and word.role != Role.BLOCKED:
            word = self.listed.find(edition, word.stands_for)
        if word and word.role == Role.BLOCKED:
            raise ScheduleError(f"“{text}” is blocked in the list. Unblock it first.")
        answer = word.entry if word else Entry(key, alphabet.lower(text))
        length = MODES[edition.mode].board_length([answer])
        if not length:
            if not answer.place:
                raise ScheduleError(f"“{text}” is not a place in the list “{edition.word_list}”.")
        elif not edition.min_length <= length <= edition.max_length:
            raise ScheduleError(
                f"“{text}” has {length} letters; {edition} takes {edition.lengths}."
            )
        elif (shape := alphabet.separators(text)) and shape != alphabet.separators(answer.text):
            return Entry(key, alphabet.lower(text))  # the listed "were" is not "we're"
        return answer if self.listed.own(edition, answer.key) else answer._replace(clue="")

    def warnings(self, answers: Iterable[Entry]) -> list[DayWarning]:
        """Warn of each answer that is rude, or that the edition's own list lacks."""
        word_list, warnings = self.edition.word_list, []
        for key, text, *_ in answers:
            word = self.listed.find(self.edition, key)
            if word and word.role == Role.BLOCKED:
                warnings.append(DayWarning("Blocked", f"“{text}” is blocked in the list."))
            elif not self.listed.own(self.edition, key):
                message = f"“{text}” is not in the list “{word_list}”.{self._suggestion(key)}"
                warnings.append(DayWarning(UNLISTED, message))
            is_rude = decency.is_rude_word(key, word_list.language)
            if is_rude or (not word and decency.is_rude(text, word_list.language)):
                warnings.append(DayWarning("Rude word", f"“{text}” may be taken as rude."))
        return warnings

    def _suggestion(self, key: str) -> str:
        lengths = range(len(key) - 1, len(key) + 2)
        texts = dict(pair for length in lengths for pair in self._answers_like[key[0], length])
        meant = difflib.get_close_matches(key, list(texts)[:COMPARED], n=1, cutoff=0.8)
        return f" Did you mean “{texts[meant[0]]}”?" if meant else ""

    @cached_property
    def _answers_like(self) -> dict[tuple[str, int], list[tuple[str, str]]]:
        """The keys and texts of the edition's answers, by first letter and length."""
        alike = defaultdict(list)
        for key, text in self.edition.pool().values_list("key", "text"):
            alike[key[0], len(key)].append((key, text))
        return alike
