"""Looks up dealt answers in their word lists as those stand now."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from games.models import Puzzle, Role, Word, WordList
from games.models.puzzles import Ruleset
from games.rules.state import Entry

BATCH = 10_000  # SQLite limits a statement's parameters


class Listed(NamedTuple):
    entry: Entry
    role: str
    stands_for: str


class ListedWords:
    """The words with the given keys, from these lists and those that they also accept."""

    def __init__(self, list_ids: Collection[int], keys: Collection[str]) -> None:
        lists = WordList.objects.filter(pk__in=list_ids)
        self.also_accepts: dict[int, int | None] = dict(lists.values_list("pk", "also_accepts"))
        words = Word.objects.filter(word_list__in={*list_ids, *self.also_accepts.values()} - {None})
        self.words: dict[tuple[int | None, str], Listed] = {}
        ordered = sorted(keys)
        for start in range(0, len(ordered), BATCH):
            batch = words.filter(key__in=ordered[start : start + BATCH])
            for list_id, role, stands_for, *fields in batch.values_list(
                "word_list", "role", "stands_for", *Entry._fields
            ):
                self.words[list_id, fields[0]] = Listed(Entry(*fields), role, stands_for)

    def own(self, puzzle: Ruleset, key: str) -> Listed | None:
        return self.words.get((puzzle.word_list_id, key))

    def find(self, puzzle: Ruleset, key: str) -> Listed | None:
        """Look a word up in the puzzle's list, and then in the list that it also accepts."""
        lent = self.words.get((self.also_accepts[puzzle.word_list_id], key))
        return self.own(puzzle, key) or lent

    def corrected(self, puzzle: Puzzle, respelt: Mapping[str, str]) -> list[Entry]:
        """Return the puzzle's answers as now spelt. One that has left the list is unchanged."""
        answers, is_phrase = [], puzzle.language_rules.alphabet.is_phrase
        for answer in puzzle.deal.answers:
            key = answer.key
            if not self.own(puzzle, key):
                key = respelt.get(key, key)
            found = self.find(puzzle, key)
            if (
                found
                and puzzle.is_pinned
                and is_phrase(answer.text)
                and not is_phrase(found.entry.text)
            ):
                answers.append(answer)  # a pinned "we're" is not the list's "were"
            elif own := self.own(puzzle, key):
                answers.append(own.entry)
            elif found:  # the other list's clue is not used
                answers.append(found.entry._replace(clue=answer.clue))
            else:
                answers.append(answer)
        return answers

    def blocks(self, puzzle: Puzzle, answers: Collection[Entry]) -> bool:
        words = (self.find(puzzle, answer.key) for answer in answers)
        return any(word and word.role == Role.BLOCKED for word in words)

    def lacks(self, puzzle: Puzzle, answers: Collection[Entry]) -> bool:
        return not all(self.own(puzzle, answer.key) for answer in answers)

    def deals(self, puzzle: Puzzle, answers: Collection[Entry]) -> bool:
        """Whether all of them are answers of the day's list."""
        words = (self.own(puzzle, answer.key) for answer in answers)
        return all(word and word.role == Role.ANSWER and not word.stands_for for word in words)
