"""Plays through the API, and the games that its tests play."""

from games import cache
from games.models import Word
from tests.play.test_mode_contract import NONSENSE, SCRIPTS


def get(visitor, slug="classic", **query):
    return visitor.get(f"/api/games/{slug}/", query)


def post(visitor, guess, slug="classic", **fields):
    return visitor.post(f"/api/games/{slug}/", {"guess": guess, **fields}, "application/json")


def error(response):
    assert response.json()["message"]
    assert "no-store" in response["Cache-Control"]
    return response.status_code, response.json()["error"]


def script(edition, outcome):
    """Return guesses that end a bundled edition's game that way, and make sure it accepts them."""
    if outcome == "lost" and edition.mode != "places":
        for word in NONSENSE + SCRIPTS["long"][1]:
            Word.objects.get_or_create(word_list=edition.word_list, text=word, role="guess")
        cache.clear_all()
    return SCRIPTS[edition.slug][outcome == "lost"][: edition.tries]
