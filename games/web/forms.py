"""Form fields that several features share, mostly for text that other players will read."""

from datetime import time
from typing import Any

from django import forms
from django.utils.formats import time_format
from django.utils.translation import gettext_lazy as _

from games import decency, nicknames
from games.models.games import MAX_NICKNAME_LENGTH
from soldle.text import LONGEST, normalize

JOINER = "\N{ZERO WIDTH JOINER}"  # part of many emoji


def hours() -> list[tuple[int, str]]:
    return [(hour, time_format(time(hour))) for hour in range(24)]


class LineField(forms.CharField):
    """One line that others will read, without the invisible characters that could disguise it."""

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        if len(typed) > LONGEST:
            return typed  # to be refused as too long
        spaced = " ".join(nicknames.BLANK.sub(" ", normalize("NFC", typed)).split())
        line = "".join(each for each in spaced if each.isprintable() or each == JOINER)
        return "" if nicknames.shows_nothing(line) else line.strip(f" {JOINER}")


class DecentLineField(LineField):
    """A line that may not be rude on a family-safe site or, with `always`, on any."""

    def __init__(self, *, always: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.check = decency.validate_decent if always else decency.validate_if_family_safe

    def clean(self, value: Any) -> str:
        line: str = super().clean(value)  # a line that is too long goes no further
        self.check(line)
        return line


class NicknameForm(forms.Form):
    nickname = DecentLineField(label=_("Your nickname"), max_length=MAX_NICKNAME_LENGTH)
