"""Why a guess is not played. None costs a try. `games.wording` puts them into words."""

from dataclasses import dataclass
from typing import ClassVar


class Refusal(Exception):
    code: ClassVar[str]


@dataclass
class ForeignCharacter(Refusal):
    code = "invalid_character"
    character: str


class SplitLetter(ForeignCharacter):
    """A phrase has a separator inside what would be one letter, which is the `character`."""


@dataclass
class TooShort(Refusal):
    code = "too_short"
    length: int


@dataclass
class TooLong(Refusal):
    code = "too_long"
    length: int


class NothingTyped(Refusal):
    code = "too_short"


@dataclass
class WrongStart(Refusal):
    code = "wrong_start"
    letter: str


@dataclass
class UnknownWord(Refusal):
    code = "unknown_word"
    word: str


@dataclass
class UnknownPlace(UnknownWord):
    """No place has this name. `word` is empty if the list's alphabet cannot write it."""

    typed: str


@dataclass
class AmbiguousName(Refusal):
    code = "unknown_word"
    typed: str
    names: tuple[str, ...] = ()
    """The places that it could mean, if they are few."""


class RudeWord(Refusal):
    """The guess is rude. Only family-safe sites, word sets and rooms refuse one."""

    code = "rude_word"


@dataclass
class AlreadyTried(Refusal):
    code = "already_tried"
    word: str


@dataclass
class LetterMoved(Refusal):
    code = "hard_mode"
    letter: str
    position: int


@dataclass
class LetterLeftOut(Refusal):
    code = "hard_mode"
    letter: str
    count: int
