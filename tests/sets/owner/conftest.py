from itertools import islice, product
from string import ascii_lowercase

import pytest

from games import play
from tests.visitor import Visitor, fields_of, parse


def guess(pupil, word, *guesses, go=1):
    found = next(each for each in pupil.word_set.words.all() if each.entry.key == word)
    for typed in guesses:
        puzzle = found.puzzle if go == 1 else found.second_puzzle
        play.submit(pupil.player_id, puzzle, typed, enrol=lambda: pupil.player)


def texts(response, selector):
    return [" ".join(each.get_text().split()) for each in parse(response).select(selector)]


def words_of(word_set):
    return [(entry.text, entry.clue) for entry in word_set.entries()]


def table(response):
    """The preview's rows, as (word, clue)."""
    values = [field["value"] for field in parse(response).select("#read-words .entry input")]
    return list(zip(values[::2], values[1::2], strict=True))


def problems(response):
    return texts(response, "#read-words .problem span")


def many(count):
    return "\n".join(f"z{a}{b}{c}" for a, b, c in islice(product(ascii_lowercase, repeat=3), count))


def send_again(owner, response, **changes):
    """Sends the form of a page that has come back, as a browser would."""
    fields = fields_of(parse(response).select_one("#set-form"))
    return owner.post(response.request["PATH_INFO"], fields | changes)


@pytest.fixture
def owner(teacher):
    """The teacher's browser."""
    browser = Visitor()
    browser.force_login(teacher.user)
    return browser


@pytest.fixture
def make(owner):
    def make(words="", **fields):
        return owner.post(
            "/sets/new/", {"name": "Week 3", "language": "en", "words": words} | fields
        )

    return make
