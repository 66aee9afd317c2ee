"""Checks that a translation can stand in for its English text without breaking a page."""

import re
from collections import Counter

import polib

PERCENT = re.compile(r"%(?:\(\w+\))?[\d.]*.?", re.DOTALL)
BRACES = re.compile(r"\{\w*\}")
TAG = re.compile(r"(<[^<>]*>?)")
OPENING_QUOTE = re.compile(r'(?<![^\s(\[])"(?=\w|%|\{)')


class Unusable(Exception):
    """Says what is wrong with an entry, or with a whole file."""


def make_usable(entry: polib.POEntry, plural_forms: int) -> None:
    """Tidy the entry's translations in place. Raises Unusable if a page could not show them."""
    if not entry.msgid_plural:
        entry.msgstr = _usable(entry.msgstr, entry.msgid)
    elif sorted(entry.msgstr_plural) == list(range(plural_forms)):
        for number, text in entry.msgstr_plural.items():
            entry.msgstr_plural[number] = _usable(text, entry.msgid_plural)
    else:
        raise Unusable(f"the Plural-Forms header asks for {plural_forms} forms")
    if entry.msgctxt == "example":
        _check_example(entry.msgstr.split(), entry.msgid.split())


def _usable(text: str, english: str) -> str:
    """Django does not escape a translation, so no tag may be added, and no quote end an attribute.

    A text of one line stays so, since it may be a mail's subject.
    """
    _check_placeholders(text, english)
    parts, tags = TAG.split(text), TAG.findall(english)
    if parts[1::2] and Counter(parts[1::2]) != Counter(tags):
        wanted = f"only these tags: {' '.join(tags)}" if tags else "no tags, and no <"
        raise Unusable(f"it may have {wanted}")
    parts[::2] = [OPENING_QUOTE.sub("“", part).replace('"', "”") for part in parts[::2]]
    text = "".join(parts)
    return text if "\n" in english else " ".join(text.splitlines())


def _check_placeholders(text: str, english: str) -> None:
    found, given = ([m for m in PERCENT.findall(each) if m != "%%"] for each in (text, english))
    if unknown := [each for each in found if each not in given]:
        raise Unusable(f"the English text has no “{unknown[0]}”")
    if any("(" not in each for each in given) and found != given:  # these are filled in order
        raise Unusable(f"it needs {' '.join(given)}")
    if fields := BRACES.findall(english):
        rest = re.sub("|".join(map(re.escape, fields)), "", text)
        if {"{", "}"} & set(rest) or text.count("{}") > fields.count("{}"):
            raise Unusable(f"it may have braces only in {' '.join(fields)}")


def _check_example(words: list[str], english: list[str]) -> None:
    """The help draws these words as tiles, and marks one against the other."""
    if len(words) != len(english) or len(set(map(len, words))) != 1:
        raise Unusable("it needs as many words as the English text, all of one length")
