"""The texts that players can report, gathered from the features."""

from dataclasses import dataclass
from typing import Any

from django.utils.crypto import salted_hmac

from games import features
from games.features import TextKind

KINDS = {key: kind for each in features.installed() for key, kind in each.reportable.items()}


@dataclass(frozen=True)
class Reportable:
    """A name, clue or word that a player wrote, as it is now."""

    key: str
    row: Any

    @classmethod
    def find(cls, key: str, target: int) -> "Reportable | None":
        row = KINDS[key].rows.filter(pk=target).first()
        return cls(key, row) if row and KINDS[key].text(row) else None

    @property
    def kind(self) -> TextKind:
        return KINDS[self.key]

    @property
    def text(self) -> str:
        return self.kind.text(self.row)

    @property
    def shown(self) -> str:
        """The text as a reporter may see it."""
        return (self.kind.shown or self.kind.text)(self.row)

    @property
    def author(self) -> int | None:
        return self.kind.author(self.row)

    @property
    def location(self) -> str:
        return self.kind.location(self.row)

    @property
    def stamp(self) -> str:
        """Identifies this row and this text in a form, without giving either away."""
        named = f"{self.key}:{self.row.pk}:{self.text}"
        return salted_hmac("reportable", named, algorithm="sha256").hexdigest()[:16]
