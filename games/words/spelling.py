"""What may be stored as a word, a clue or a definition, whether it comes from a file or a form."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import wording
from games.models.words import MAX_CLUE_LENGTH, MAX_DEFINITION_LENGTH, MAX_WORD_LENGTH
from games.rules.alphabet import SEPARATORS, Alphabet
from games.rules.refusals import ForeignCharacter, SplitLetter
from games.rules.state import Entry
from soldle.text import normalize

MIN_WORD_LENGTH = 2

# Soft hyphens, zero-width spaces and direction marks come along with text copied from a page.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_ONE_I = str.maketrans("İı", "ii")
_ONE_SPACE = str.maketrans(dict.fromkeys(SEPARATORS[" "], " "))
_ONE_FORM = str.maketrans({typed: sign for sign, forms in SEPARATORS.items() for typed in forms})


class Unfit(Exception):
    """A value cannot be stored. The message names the cause."""


def spell(typed: str, alphabet: Alphabet) -> tuple[str, str]:
    """Return the word's key and the text that is shown. Raises Unfit if it cannot be a word."""
    typed = visible(typed)
    try:
        key = alphabet.fold(typed)
    except SplitLetter as split:
        raise Unfit(f"{quote(typed)}: {wording.refusal(split, alphabet)}.") from None
    except ForeignCharacter as foreign:
        raise Unfit(_foreign(typed, foreign.character)) from None
    text = " ".join(alphabet.lower(typed).split())
    if text.startswith("- "):
        raise Unfit(_foreign(typed, "-"))  # a bullet, which a phrase must not take for its hyphen
    if len(key) < MIN_WORD_LENGTH:
        message = _("%(word)s is too short: words need at least %(limit)d letters.")
        raise Unfit(message % {"word": quote(typed), "limit": MIN_WORD_LENGTH})
    if max(len(key), len(text)) > MAX_WORD_LENGTH:
        message = _("%(word)s is too long: words can have at most %(limit)d letters.")
        raise Unfit(message % {"word": quote(typed), "limit": MAX_WORD_LENGTH})
    return key, key if text == key else text  # one string in memory, not two


def caseless(text: str) -> str:
    """Return text to compare in any language. Turkish pairs I with ı, so every i counts alike."""
    return text.translate(_ONE_I).lower()


def identity(entry: Entry) -> str:
    """Return what tells a set's words apart: all but case and the form of apostrophe or hyphen."""
    text = caseless(normalize("NFC", visible(entry.text).translate(_ONE_FORM)))
    return " ".join([entry.key, *text.split()])


def is_word(typed: str, alphabet: Alphabet) -> bool:
    try:
        spell(typed, alphabet)
    except Unfit:
        return False
    return True


def tidy_clue(typed: str) -> str:
    return _tidy(
        typed,
        MAX_CLUE_LENGTH,
        unprintable=gettext_noop("The clue has an unprintable character (%(character)s)."),
        too_long=gettext_noop("The clue has %(count)d characters; the limit is %(limit)d."),
    )


def tidy_definition(typed: str) -> str:
    return _tidy(
        typed,
        MAX_DEFINITION_LENGTH,
        unprintable=gettext_noop("The definition has an unprintable character (%(character)s)."),
        too_long=gettext_noop("The definition has %(count)d characters; the limit is %(limit)d."),
    )


def _tidy(typed: str, limit: int, *, unprintable: str, too_long: str) -> str:
    text = normalize("NFC", typed)
    if control := _CONTROL.search(text):
        raise Unfit(_(unprintable) % {"character": _code(control[0])})
    # Line ends differ from one system to the next. Only those within the text are line ends.
    body = text.lstrip()
    text = text.removesuffix(body) + body.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > limit:
        raise Unfit(_(too_long) % {"count": len(text), "limit": limit})
    return text


def visible(typed: str) -> str:
    return _INVISIBLE.sub("", typed).strip()


def showable(text: str) -> str:
    """Replace any half of a character, which JSON can spell but no page can hold."""
    return text.encode(errors="replace").decode()


def quote(text: str) -> str:
    """Part of a file, made short and printable for a message."""
    start = text[:40].translate(_ONE_SPACE)
    shown = "".join(character if character.isprintable() else "\ufffd" for character in start)
    return f"“{shown}…”" if len(text) > 40 else f"“{shown}”"


def _foreign(typed: str, character: str) -> str:
    if character.isspace():
        return _("%(word)s has a space: it must be a single word.") % {"word": quote(typed)}
    shown = quote(character) if character.isprintable() else _code(character)
    message = _("%(word)s has %(character)s, which is not a letter of this list’s language.")
    return message % {"word": quote(typed), "character": shown}


def _code(character: str) -> str:
    return f"U+{ord(character):04X}"
