"""An edition's small picture: a drawing for its kind, with a letter for its language or name."""

from dataclasses import dataclass

from games.languages import languages
from games.models import Edition
from games.models.puzzles import CLASSIC

EMBLEMS = {"es": "Ñ", "fr": "É", "he": "א", "ja": "あ", "pt": "Ã"}
TINTS = ("sun", "leaf", "sky", "rose", "plum")


@dataclass(frozen=True)
class Picture:
    templates: list[str]
    """The drawings to try in order. The last always exists, so a new mode needs none."""
    letter: str
    tint: str


def of(edition: Edition) -> Picture:
    names = [edition.kind, edition.mode, "letters"]
    if edition.slug == CLASSIC:
        names.insert(0, "classic")
    templates = [f"play/pictures/{name}.svg" for name in names]
    return Picture(templates, _letter(edition), TINTS[(edition.pk - 1) % len(TINTS)])


def _letter(edition: Edition) -> str:
    """Return a typical letter of the language that the edition is named after, or its initial."""
    language = languages()[edition.word_list.language]
    if edition.name.startswith(language.name) and language.code in EMBLEMS:
        return EMBLEMS[language.code]
    return next((each for each in edition.name if each.isalnum()), "").upper()[:1]
