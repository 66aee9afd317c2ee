"""A language like Welsh, with ß and Turkish's two letters i for their capitals."""

import json
from datetime import date

import pytest

from games import decency, schedule
from games.languages import languages
from games.models import Edition
from tests.lists import make_list

LETTERS = [*"abcdefghiılmnoprsßtuwy", "ch", "dd", "ff", "ng", "ll", "ph", "rh", "th"]
ANSWERS = ["llongau", "llwyddo", "bangor", "cyllell", "llonydd", "großi"]
GUESSES = ["lladdfa", "chware", "ffyrddi", "ılımı"]
URL = "/play/cy/"


@pytest.fixture
def welsh(db, clock, settings, tmp_path):
    """Makes an edition of five tiles, with this answer today. FFYRDDI counts as rude."""
    (folder := tmp_path / "cy").mkdir()
    (folder / "language.toml").write_text(
        f"""
        name = "Cymraeg"
        letters = {json.dumps(LETTERS)}
        keyboard = {json.dumps([LETTERS[:11], LETTERS[11:22], LETTERS[22:]])}
        folds = {{ a = "â" }}
        capitals = {{ i = "İ", "ı" = "I" }}
        """,
        "utf-8",
    )
    (folder / "decency.toml").write_text('words = "ffyrddi"')
    settings.SOLDLE_FIXTURE_DIRS = [*settings.SOLDLE_FIXTURE_DIRS, tmp_path]

    def forget():
        languages.cache_clear()
        decency.word_filter.cache_clear()

    def welsh(answer, **rules):
        words = make_list("cy", ANSWERS, GUESSES, "cy", is_public=True, is_dictionary=True)
        rules |= {"min_length": 5, "max_length": 5, "first_date": date(2026, 1, 1)}
        edition = Edition.objects.create(slug="cy", name="Gair", word_list=words, **rules)
        schedule.pin(edition, date(2026, 6, 10), [answer])
        return edition

    forget()
    yield welsh
    forget()
