"""Puts the rules' refusals and marks into the player's language."""

from functools import cache
from typing import Any

from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from games.languages import interface_language, languages
from games.rules import marks, phrases, refusals
from games.rules.alphabet import Alphabet


def refusal(reason: refusals.Refusal, alphabet: Alphabet, *, small_letters: bool = False) -> str:
    def in_case(text: str) -> str:
        return alphabet.written(text) if small_letters else alphabet.upper(text)

    match reason:
        case refusals.SplitLetter(letter):
            return _("“%(letter)s” is one letter here, so it cannot be split") % {"letter": letter}
        case refusals.ForeignCharacter(character) if character.isprintable() and character != " ":
            return _("“%(character)s” is not a letter in this game") % {"character": character}
        case refusals.ForeignCharacter():
            return _("Use letters only")
        case refusals.TooShort(length):
            return _("Too short: use %(length)d letters") % {"length": length}
        case refusals.TooLong(length):
            return _("Too long: use %(length)d letters") % {"length": length}
        case refusals.NothingTyped():
            return _("Type a name first")
        case refusals.WrongStart(letter):
            return _("The word starts with %(letter)s") % {"letter": in_case(letter)}
        case refusals.UnknownPlace(typed=typed):
            return _("“%(typed)s” is not a place in this game") % {"typed": typed}
        case refusals.AmbiguousName(typed, ()):
            return _("“%(typed)s” is not enough: type more of the name") % {"typed": typed}
        case refusals.AmbiguousName(typed, names):
            return _("“%(typed)s” could be %(names)s or %(last)s") % {
                "typed": typed,
                "names": ", ".join(names[:-1]),
                "last": names[-1],
            }
        case refusals.UnknownWord(word):
            return _("%(word)s is not in the word list") % {"word": in_case(alphabet.spell(word))}
        case refusals.RudeWord():
            return _("Let’s keep it friendly: try another word")
        case refusals.AlreadyTried(word):
            return _("You already tried %(word)s") % {"word": in_case(word)}
        case refusals.LetterMoved(letter, position):
            return _("Hard mode: letter %(position)d must be %(letter)s") % {
                "position": position,
                "letter": in_case(letter),
            }
        case refusals.LetterLeftOut(letter, 1):
            return _("Hard mode: use the letter %(letter)s") % {"letter": in_case(letter)}
        case refusals.LetterLeftOut(letter, count):
            return ngettext(
                "Hard mode: use %(letter)s %(count)d time",
                "Hard mode: use %(letter)s %(count)d times",
                count,
            ) % {"letter": in_case(letter), "count": count}
    raise NotImplementedError(f"{type(reason).__name__} has no wording")


def spoken_mark(mark: str) -> str:
    return _spoken_marks(get_language())[mark]


@cache
def _spoken_marks(language: str) -> dict[str, str]:
    """Translate the marks' names once for each language, since one guess needs ten of them."""
    return {
        marks.CORRECT: pgettext("a letter's mark", "correct"),
        marks.PRESENT: pgettext("a letter's mark", "present"),
        marks.ABSENT: pgettext("a letter's mark", "absent"),
    }


def tries_left(length: int, tries: int) -> str:
    """What a screen reader is told in place of the empty rows. A place's name has no length."""
    left = ngettext("%(count)d try left.", "%(count)d tries left.", tries) % {"count": tries}
    if not length:
        return left
    letters = ngettext("%(count)d letter.", "%(count)d letters.", length) % {"count": length}
    return f"{letters} {left}"


def separator(sign: str) -> str:
    return {
        " ": pgettext("in a phrase", "space"),
        "-": pgettext("in a phrase", "hyphen"),
        "’": pgettext("in a phrase", "apostrophe"),
    }[sign]


def shape(length: int, separators: phrases.Shape) -> str:
    """Describe a phrase's row to a screen reader: "2 words, of 3 and 5 letters."."""
    sentences = []
    spaces = {position: " " for position, signs in separators.items() if " " in signs}
    *others, last = (str(len(word)) for word in phrases.words("x" * length, spaces))
    if others:
        counts = {"count": len(others) + 1, "others": ", ".join(others), "last": last}
        sentences.append(_("%(count)d words, of %(others)s and %(last)s letters.") % counts)
    for position, signs in separators.items():
        where = (
            _("After letter %(number)d: %(sign)s.") if position else _("At the start: %(sign)s.")
        )
        sentences += [
            where % {"number": position, "sign": separator(sign)} for sign in signs if sign != " "
        ]
    return " ".join(sentences)


def direction(point: str) -> str:
    return {
        "N": _("north"),
        "NE": _("north-east"),
        "E": _("east"),
        "SE": _("south-east"),
        "S": _("south"),
        "SW": _("south-west"),
        "W": _("west"),
        "NW": _("north-west"),
    }[point]


def verdict(won: bool, turns: int, tries: int) -> str:
    if not won:
        return _("Not this time")
    if turns == 1:
        return _("First try!")
    if turns == tries:
        return _("Just in time!")
    return _("Brilliant!") if 2 * turns <= tries else _("Well done!")


def example() -> dict[str, Any]:
    """The help's example of a doubled letter, in the interface's own language."""
    # Translators: a word, and a guess of the same length that has a letter more often than it does.
    answer, guess = pgettext("example", "those geese").split()
    tiles = list(zip(guess, marks.mark(answer, guess), strict=True))
    own = languages().get(interface_language())
    upper = own.alphabet.upper if own else str.upper
    return {
        "answer": upper(answer),
        "guess": upper(guess),
        "tiles": [(letter, marks.STATES[mark]) for letter, mark in tiles],
        "spoken": ", ".join(f"{letter} {spoken_mark(mark)}" for letter, mark in tiles),
        "marks": [spoken_mark(mark) for mark in (marks.CORRECT, marks.PRESENT, marks.ABSENT)],
        # Translators: exactly three letters, one for each of the legend's tiles.
        "legend": pgettext("example", "sun"),
    }
