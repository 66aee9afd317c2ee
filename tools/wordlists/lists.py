"""Apply a language's corrections to its recipe's draft, and write the three lists."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self


class CorrectionError(Exception):
    """The correction files hold an unplayable word, or contradict each other."""


@dataclass(frozen=True)
class Draft:
    """What a recipe makes of its sources, before any correction."""

    words: frozenset[str]
    answers: frozenset[str]
    is_playable: Callable[[str], bool]
    zipf: Callable[[str], float]


@dataclass(frozen=True)
class Corrections:
    add_guesses: frozenset[str]
    add_answers: frozenset[str]
    not_answers: frozenset[str]
    rude: frozenset[str]
    block: frozenset[str]

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(
            add_guesses=read_words(folder / "add-guesses.txt"),
            add_answers=read_words(folder / "add-answers.txt"),
            not_answers=read_words(folder / "not-answers.txt"),
            rude=read_words(folder / "rude.txt"),
            block=read_words(folder / "block.txt"),
        )


@dataclass(frozen=True)
class WordLists:
    """Three disjoint lists. Answers map to their Zipf frequency."""

    answers: dict[str, float]
    guesses: frozenset[str]
    blocked: frozenset[str]

    def write(self, folder: Path) -> None:
        answers = (f"{word}\t{zipf:.1f}" for word, zipf in self.answers.items())
        _write_sorted(folder / "answers.txt", answers)
        _write_sorted(folder / "guesses.txt", self.guesses)
        _write_sorted(folder / "blocked.txt", self.blocked)

    def sizes(self) -> str:
        """The table of sizes for the list's README."""
        rows = ["| Letters | Answers | Other guesses | Blocked |", "|---|---|---|---|"]
        lists = (self.answers, self.guesses, self.blocked)
        for length in sorted({len(word) for word in self.answers}):
            counts = (sum(len(word) == length for word in words) for words in lists)
            rows.append(f"| {length} | {' | '.join(f'{count:,}' for count in counts)} |")
        return "\n".join(rows) + "\n"


def read_words(path: Path) -> frozenset[str]:
    """Read a correction file: one word a line, and `#` starts a comment."""
    if not path.exists():
        return frozenset()
    lines = path.read_text(encoding="utf-8").splitlines()
    return frozenset(line.partition("#")[0].strip() for line in lines) - {""}


def correct(draft: Draft, corrections: Corrections) -> WordLists:
    never_answers = corrections.not_answers | corrections.rude | corrections.block
    added = corrections.add_guesses | corrections.add_answers | corrections.rude
    _refuse("Not playable", {w for w in added | never_answers if not draft.is_playable(w)})
    _refuse("Both added and removed as answers", corrections.add_answers & never_answers)
    _refuse("Both added and blocked", added & corrections.block)

    answers = (draft.answers | corrections.add_answers) - never_answers
    return WordLists(
        answers={word: draft.zipf(word) for word in answers},
        guesses=(draft.words | added) - answers - corrections.block,
        blocked=corrections.block,
    )


def _refuse(fault: str, words: Iterable[str]) -> None:
    if listed := ", ".join(sorted(words)):
        raise CorrectionError(f"{fault}: {listed}")


def _write_sorted(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8", newline="\n")
