"""The helper's reasoning: reading typed guesses, what their marks say, and which words come first.

`static/js/helper-clues.js` does the same in the browser. Both are tested against
`tests/rules/clue_vectors.json`.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.rules.alphabet import Alphabet
from games.rules.marks import ABSENT, CORRECT, PRESENT, letters_found
from soldle.text import normalize

SIGNS = {".": CORRECT, "。": CORRECT, ",": PRESENT, "、": PRESENT}
TOP_TIER = 7
_WRITTEN = {CORRECT: ".", PRESENT: ",", ABSENT: ""}


class Line(NamedTuple):
    """A typed guess. `shown` is its key with accents, and `foreign` its first non-letter."""

    letters: str
    marks: str
    shown: str = ""
    foreign: str = ""


class Trouble(NamedTuple):
    """What is wrong, and on which lines, counted from 1."""

    kind: str
    lines: tuple[int, ...]
    subject: str = ""


class Candidate(NamedTuple):
    key: str
    text: str
    tier: int
    """How common it is, from 0 to TOP_TIER."""


@dataclass
class Clue:
    """What is known of one letter: where it is and is not, and how many copies there can be."""

    most: int
    least: int = 0
    at: set[int] = field(default_factory=set)
    not_at: set[int] = field(default_factory=set)


# The notation


def read(typed: str, alphabet: Alphabet) -> Line:
    """Parse a typed line, ignoring the spaces and invisible characters that phones add."""
    letters = marks = shown = foreign = ""
    # NFKC turns "…" and full-width signs into plain ones, but would take some letters apart.
    plain = "".join(each if each in alphabet.table else normalize("NFKC", each) for each in typed)
    for character in normalize("NFC", plain):
        if character in SIGNS:
            marks = marks and marks[:-1] + SIGNS[character]
        elif (folded := alphabet.table.get(character)) is not None:
            letters += folded
            marks += ABSENT * len(folded)
            shown += character if len(folded) == 1 else folded
        elif unicodedata.category(character)[0] not in "CZ":
            foreign = foreign or character
    line = Line(letters, marks, shown, foreign)
    return _with_long_letters(line, alphabet) if alphabet.long_letters else line


def _with_long_letters(line: Line, alphabet: Alphabet) -> Line:
    """Make one tile of each long letter, with the last mark that any of its characters has."""
    key, marks, shown, start = alphabet.join(line.letters), "", "", 0
    for letter in key:
        end = start + len(alphabet.written(letter))
        marks += line.marks[start:end].rstrip(ABSENT)[-1:] or ABSENT
        shown += letter if end - start > 1 else line.shown[start]
        start = end
    return Line(key, marks, shown, line.foreign)


def write(letters: Sequence[str], marks: str) -> str:
    return "".join(letter + _WRITTEN[got] for letter, got in zip(letters, marks, strict=True))


# What the marks say


def gather(lines: Iterable[Line], length: int) -> dict[str, Clue]:
    """Combine the lines' marks into a clue for each letter.

    An unfinished line adds only what holds however it ends, and an unreadable line adds nothing. It
    does not matter which copy of a doubled letter the player marked.
    """
    clues: dict[str, Clue] = defaultdict(lambda: Clue(most=length))
    for letters, marks, _, foreign in lines:
        if foreign or len(letters) > length:
            continue
        is_whole = len(letters) == length
        if not is_whole and marks.endswith(ABSENT):  # its mark may be the next keystroke
            letters, marks = letters[:-1], marks[:-1]
        found = letters_found(letters, marks)
        for position, (letter, got) in enumerate(zip(letters, marks, strict=True)):
            clue = clues[letter]
            (clue.at if got == CORRECT else clue.not_at).add(position)
            clue.least = max(clue.least, found[letter])
            if is_whole and got == ABSENT:
                clue.most = min(clue.most, found[letter])
    return dict(clues)


def fits(key: str, clues: Mapping[str, Clue]) -> bool:
    return all(
        clue.least <= key.count(letter) <= clue.most
        and all(key[position] == letter for position in clue.at)
        and all(key[position] != letter for position in clue.not_at)
        for letter, clue in clues.items()
    )


# Contradictions


def trouble(lines: Sequence[Line], length: int) -> Trouble | None:
    """Find the first problem: an unreadable line, else a contradiction, else an unfinished line."""
    numbered = dict(enumerate(lines, 1))
    for number, line in numbered.items():
        if line.foreign:
            return Trouble("foreign", (number,), line.foreign)
        if len(line.letters) > length:
            return Trouble("long", (number,))
    if clash := _clash(lines, length):
        # Blame only the lines that the contradiction needs.
        for number in range(len(lines), 0, -1):
            others = {each: line for each, line in numbered.items() if each != number}
            if still := _clash(others.values(), length):
                numbered, clash = others, still
        return Trouble(clash[0], tuple(numbered), clash[1])
    short = [number for number, line in numbered.items() if 0 < len(line.letters) < length]
    return Trouble("short", (short[0],)) if short else None


def _clash(lines: Iterable[Line], length: int) -> tuple[str, str] | None:
    """Return why no word could have these marks, as a Trouble's kind and subject, or None."""
    clues, taken = gather(lines, length), set[int]()
    for letter, clue in clues.items():
        if clue.at & clue.not_at or max(clue.least, len(clue.at)) > clue.most:
            return "letter", letter
        if clue.at & taken:
            return "position", str(min(clue.at & taken) + 1)
        taken |= clue.at
    assigned: dict[int, str] = {}

    def assign(letter: str, tried: set[int]) -> bool:
        """Find a present letter a position, moving others along if need be."""
        for position in range(length):
            if position not in tried and position not in clues[letter].not_at:
                tried.add(position)
                if position not in assigned or assign(assigned[position], tried):
                    assigned[position] = letter
                    return True
        return False

    for letter, clue in clues.items():
        if not all(assign(letter, set(taken)) for _ in range(clue.least - len(clue.at))):
            return "room", letter
    return None


# The ranking


def tier(frequency: float) -> int:
    """Turn a Zipf frequency into a tier, in steps of 0.5: 0 below 2.5, and the top from 5.5."""
    return int(max(0, min(frequency * 2 - 4, TOP_TIER)))


def rank(words: Sequence[Candidate]) -> list[Candidate]:
    """Sort the words, best guess first. Ties keep their order.

    Being common and splitting the other words count equally. A trait that `n` of the words have
    tells those `n` from the rest, and a word's split is the sum of such pairs over its traits. It
    uses only whole numbers, so that the script agrees exactly.
    """
    traits = [_traits(word.key) for word in words]
    having = Counter(trait for each in traits for trait in each)
    pairs = {trait: n * (len(words) - n) for trait, n in having.items()}
    splits = [sum(pairs[trait] for trait in each) for each in traits]
    best = max(splits, default=0)
    scores = {
        word: word.tier * best + split * TOP_TIER for word, split in zip(words, splits, strict=True)
    }
    return sorted(words, key=lambda word: -scores[word])


def _traits(key: str) -> list[tuple[str, str, int]]:
    """Return what guessing the word would test: each letter's position, and its copies."""
    positions = [(letter, "at", position) for position, letter in enumerate(key)]
    copies = [
        (letter, "copy", key.count(letter, 0, position)) for position, letter in enumerate(key)
    ]
    return positions + copies
