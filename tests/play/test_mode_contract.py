"""What every mode must do, through the real pages. A new mode fails here until it has a script."""

import json
import re
from itertools import product

import pytest

from games import cache
from games.models import Game, Puzzle, Word
from games.rules.modes import MODES
from games.rules.state import Turn
from tests.lists import TODAYS
from tests.visitor import figures, guess_form, leaks, parse, text

NONSENSE = ["sz" + "".join(letters) for letters in product("qxz", repeat=3)]
EVERY_NAME = re.compile(rb"<datalist.*?</datalist>", re.DOTALL)
FAR = ["Japan", "Chile", "Kenya", "Fiji", "Nepal", "Cuba"]
SCRIPTS = {  # guesses that win, and guesses that lose
    "classic": (["geese", "cynic"], NONSENSE),
    "duo": (["knoll", "geese", "cynic"], NONSENSE),
    "quad": (["mania", "cynic", "shake", "knoll"], NONSENSE),
    "adversary": (["cynic", "shake"], NONSENSE),
    "long": (["sunbeam", "sunrise"], [f"{word}zz" for word in NONSENSE]),
    "places": (["spain", "portugal"], FAR),
}


def test_every_mode_has_a_script(editions):
    assert {editions[slug].mode for slug in SCRIPTS} == set(MODES)


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("outcome", ["won", "lost"])
@pytest.mark.parametrize("slug", SCRIPTS)
def test_a_game_ends_survives_storage_and_hides_its_answer(editions, guest, slug, outcome, htmx):
    edition, url = editions[slug], f"/play/{slug}/"
    for word in NONSENSE + SCRIPTS["long"][1]:
        Word.objects.create(word_list=editions["classic"].word_list, text=word, role="guess")
    cache.clear_all()
    hidden = {answer.lower() for answer in TODAYS[slug]}

    for word in SCRIPTS[slug][outcome == "lost"][: edition.tries]:
        page = guest.get(url)
        page.content = EVERY_NAME.sub(b"", page.content)
        assert leaks(hidden, page, guest.get("/stats/export/")) == []
        assert not parse(page).select("#result")
        action, fields = guess_form(page)
        reply = guest.send(action, fields | {"guess": word}, htmx)
        assert reply.status_code == (200 if htmx else 303)
        hidden.discard(word)
        if not Game.objects.get().is_over:
            assert leaks(hidden, reply) == []

    game, page = Game.objects.get(), guest.get(url)
    assert parse(page).select_one("#result")["data-outcome"] == game.outcome == outcome
    assert text(page, "#answer").split()[0] in TODAYS[slug]
    assert figures(page)["played"] == 1
    score = game.turn_count if outcome == "won" else "X"
    assert text(page, "#share-text").splitlines()[0].endswith(f"#161 {score}/{edition.tries}")
    assert [Turn.restored(json.loads(json.dumps(t.stored()))) for t in game.history] == game.history
    assert guest.guess("crane", url).status_code == 409


@pytest.mark.parametrize("slug", SCRIPTS)
def test_every_mode_deals_practises_and_explains_itself(editions, guest, slug):
    assert guest.get(f"/play/{slug}/2026-03-01/").status_code == 200
    guest.guess("", f"/play/{slug}/2026-03-01/")  # looking at a closed date does not deal it
    assert Puzzle.objects.get(date="2026-03-01").deal.answers
    assert guest.get(f"/play/{slug}/practice/").status_code == 200
    assert f"{editions[slug].tries} tries" in text(guest.get(f"/help/?edition={slug}"), "main")
