"""Marks up a game's letters where a browser would not draw them well by itself.

Pages hold small letters, so that one drawing serves every player, with or without the setting
"Small letters". Wherever a language's capital is not the usual one, it goes along with the text,
and site.css shows one of the two. `static/js/alphabet.js` does the same for typed tiles.
"""

from django.utils.html import format_html

from games.rules.alphabet import Alphabet


def word(text: str, alphabet: Alphabet) -> str:
    """Return a text of the game, as plain text or else as safe HTML."""
    if not (capitals := alphabet.unusual_upper(text)):
        return text
    html = '<soldle-capital text="{}"><soldle-small>{}</soldle-small></soldle-capital>'
    return format_html(html, capitals, text)


def letter(text: str, alphabet: Alphabet) -> str:
    """Like `word`, for a tile or a key, in which several characters are drawn smaller."""
    drawn = word(text, alphabet)
    return format_html("<soldle-long>{}</soldle-long>", drawn) if len(text) > 1 else drawn


def for_scripts(alphabet: Alphabet) -> dict[str, object]:
    """Return what alphabet.js needs to know, or nothing if the alphabet can do without it."""
    needs: dict[str, object] = {
        "long": list(alphabet.long_letters),
        "finals": alphabet.finals,
        "capitals": alphabet.unusual_capitals,
    }
    return needs if any(needs.values()) else {}
