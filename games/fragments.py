"""The markup of rows and keys. Each distinct piece is rendered once from its template."""

from collections.abc import Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games import wording
from games.languages import Language
from games.rules.marks import STATES

OUT_OF_BAND = SafeString(' hx-swap-oob="true"')


def join(pieces: Sequence[SafeString]) -> SafeString:
    return SafeString("".join(pieces))


def marked_row(name: str, letters: str, marks: str, *, swap: bool = False) -> SafeString:
    locale = get_language()
    tiles = [_tile(letter, mark, locale) for letter, mark in zip(letters, marks, strict=True)]
    return format_html(
        '<soldle-row id="{}" role="img" aria-label="{}"{}>{}</soldle-row>',
        name,
        ", ".join([spoken for _, spoken in tiles]),
        OUT_OF_BAND if swap else "",
        join([markup for markup, _ in tiles]),
    )


@lru_cache(maxsize=1024)
def empty_row(name: str, length: int) -> SafeString:
    tiles = join([_tile("", "", "")[0]] * length)
    return format_html('<soldle-row id="{}" aria-hidden="true">{}</soldle-row>', name, tiles)


def spoken_row(letters: str, marks: str) -> str:
    locale = get_language()
    return ", ".join(_tile(*tile, locale)[1] for tile in zip(letters, marks, strict=True))


def key(language: Language, letter: str, mark: str, *, swap: bool = False) -> SafeString:
    return _key(language, letter, mark, swap, get_language())


def keyboard(language: Language, marks: dict[str, str]) -> list[SafeString]:
    locale = get_language()
    return [
        join([_key(language, letter, marks.get(letter, ""), False, locale) for letter in row])
        for row in language.keyboard
    ]


# `locale` is in these signatures to keep each interface language's pieces apart in the cache.


@lru_cache(maxsize=4096)
def _tile(letter: str, mark: str, locale: str) -> tuple[SafeString, str]:
    markup = _render("games/tile.html", letter=letter, state=STATES.get(mark))
    return markup, f"{letter} {wording.spoken_mark(mark)}"


@lru_cache(maxsize=4096)
def _key(language: Language, letter: str, mark: str, swap: bool, locale: str) -> SafeString:
    return _render(
        "games/key.html",
        index=language.alphabet.letters.index(letter),
        letter=letter,
        state=STATES.get(mark),
        spoken=wording.spoken_mark(mark),
        swap=swap,
    )


def _render(template: str, **context: object) -> SafeString:
    return SafeString(render_to_string(template, context).strip())
