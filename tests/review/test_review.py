import os
import subprocess
import sys
from datetime import date

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from games import schedule
from games.cache import cached
from games.models import Edition, Game, Word, WordList
from games.play.display import review_url
from games.review import solvers
from games.stats import standing
from tests.lists import ANSWERS, GUESSES, MISSES, make_list
from tests.visitor import Visitor, parse, text

REVIEW = "/play/classic/2026-06-10/analysis/"
TODAY = date(2026, 6, 10)


def texts(response, selector):
    return [element.get_text().strip() for element in parse(response).select(selector)]


def counts(response):
    return texts(response, '[data-figure="before"], [data-figure="after"]')


def reviewed(*words, url="/"):
    player = Visitor()
    return player.get(parse(player.play(*words, url=url)).select_one("#review")["href"])


def edition_of(word_list, answer):
    edition = Edition.objects.create(slug="own", name="Own", word_list=word_list, first_date=TODAY)
    schedule.pin(edition, TODAY, [answer])
    return "/play/own/"


def test_the_result_links_to_a_review_of_each_guess(guest, puzzle):
    link = parse(guest.play("geese", "crane", "cynic")).select_one("#result #review")
    assert link["href"] == REVIEW == reverse("review", args=["classic", TODAY])
    page = guest.get(REVIEW)
    assert page["Cache-Control"] == "no-store"
    assert texts(page, "#steps soldle-row") == ["geese", "crane", "cynic"]
    assert counts(page) == ["10", "5", "5", "1", "1", "1"]
    assert texts(page, ".left") == ["candy, cynic, float, knoll, mania", "cynic"]
    assert texts(page, "#solver soldle-row")[-1] == "cynic"
    assert texts(page, "#chart td:nth-child(2)") == ["10", "5", "1", "1"]


def test_a_lost_game_has_a_review(puzzle):
    page = reviewed(*MISSES)
    assert text(page, ".game b") == "X/6"
    assert texts(page, '[data-figure="skill"]')[-1] == "0"


def test_only_the_player_of_a_finished_game_has_its_review(guest, puzzle):
    Visitor().play("cynic")
    guest.play("geese")
    for visitor in (guest, Visitor()):
        response = visitor.get(REVIEW)
        assert response.status_code == 404
        assert "cynic" not in response.text


@pytest.mark.parametrize(
    ("slug", "words"),
    [("duo", ["cynic", "knoll"]), ("adversary", MISSES), ("places", ["Portugal"])],
)
def test_a_game_without_one_fixed_word_has_no_review(guest, editions, slug, words):
    guest.play(*words, url=f"/play/{slug}/")
    Game.objects.filter(outcome="playing").update(outcome="lost", finished_at=timezone.now())
    page = parse(guest.get(f"/play/{slug}/"))
    assert page.select("#result")
    assert not page.select("#review")
    assert guest.get(f"/play/{slug}/2026-06-10/analysis/").status_code == 404


@pytest.mark.parametrize(("words", "status"), [([], 404), (["geese"], 200)])
def test_a_practice_game_that_was_given_up_needs_a_guess(guest, words, status):
    url, _ = guest.form("/play/classic/practice/")
    for word in words:
        guest.guess(word, url)
    links = parse(guest.send(url, {"give_up": "1"})).select("#review")
    assert [link["href"] for link in links] == [f"{url}analysis/"] * len(words)
    page = guest.get(f"{url}analysis/")
    assert (page.status_code, texts(page, "#crowd")) == (status, [])
    assert Visitor().get(f"{url}analysis/").status_code == 404


def test_the_link_costs_no_query(guest, puzzle, django_assert_num_queries):
    guest.play("cynic")
    game = Game.objects.of(guest.player_id, schedule.open_daily("classic", TODAY))
    with django_assert_num_queries(0):
        assert review_url(game) == REVIEW


def test_a_pinned_answer_counts_though_it_is_only_a_guess(pin):
    pin("cecum")
    assert counts(reviewed("cecum")) == ["11", "1"]


def test_the_review_follows_the_list_but_keeps_its_answer(guest, puzzle):
    guest.play("geese", "cynic")
    assert counts(guest.get(REVIEW))[0] == "10"
    Word.objects.filter(key__in=["cynic", "candy"]).delete()
    page = guest.get(REVIEW)
    assert counts(page)[0] == "9"
    assert "cynic" in text(page, ".left")


@pytest.mark.parametrize("change", [{"role": "blocked"}, {"is_suggested": False}])
def test_rude_words_are_never_suggested(guest, puzzle, change):
    guest.play("geese", "tools", "cynic")
    Word.objects.exclude(key="mania").update(**change)
    page = guest.get(REVIEW)
    assert set(texts(page, ".best, #solver soldle-row")) <= {"mania", "?????"}
    assert texts(page, "#solver soldle-row")[-1] == "?????"


def test_the_more_common_of_equal_guesses_is_the_best(classic):
    url = edition_of(make_list("two", ["batch", "match"], is_public=True), "batch")
    Word.objects.filter(key="match").update(frequency=5)
    assert text(reviewed("zzzzz", "batch", url=url), ".best") == "match"


def test_the_review_names_a_word_that_people_know_and_admits_that_a_rare_one_was_better(classic):
    answers = [letter * 12 for letter in "abcdefghijklm"]
    familiar, rare, useless = "abcdefghijkz", "abcdefghijkl", "z" * 12
    own = make_list("own", answers, [familiar, rare], is_public=True)
    own.words.filter(key=familiar).update(frequency=3)
    edition = Edition.objects.create(
        slug="own", name="Own", word_list=own, first_date=TODAY, min_length=12, max_length=12
    )
    schedule.pin(edition, TODAY, [answers[0]])
    pages = [reviewed(word, answers[0], url="/play/own/") for word in (useless, familiar, rare)]
    assert [" ".join(text(page, "#steps li p").split()) for page in pages] == [
        f"Best guess: {familiar}",
        "Only a rare word would have been better.",
        "There was no better guess.",
    ]


def test_a_private_list_gives_counts_and_names_no_words(guest, puzzle):
    WordList.objects.update(is_public=False)
    page = reviewed(*MISSES)
    assert counts(page)[0] == "10"
    assert texts(page, "soldle-row") == MISSES
    unplayed = set(ANSWERS + GUESSES) - set(MISSES)
    assert [word for word in unplayed if word in page.text] == []


@pytest.mark.parametrize(("is_public", "best"), [(True, "climb"), (False, "batch")])
def test_an_accepted_list_lends_guesses_unless_it_is_private(classic, is_public, best):
    other = make_list("other", ["climb", "watch"], is_public=is_public)
    own = make_list("own", ["batch", "catch", "hatch", "match"], is_public=True, also_accepts=other)
    player = Visitor()
    player.play("watch", "match", url=edition_of(own, "match"))
    page = player.get("/play/own/2026-06-10/analysis/")
    assert (counts(page)[0], text(page, ".best")) == ("4", best)
    other.words.update(role="blocked")
    assert text(player.get("/play/own/2026-06-10/analysis/"), ".best") == "batch"


def test_a_given_letter_narrows_the_field_and_the_guesses(editions):
    page = reviewed("sunbeam", "sunrise", url="/play/long/")
    assert counts(page)[0] == "2"
    assert {word[0] for word in texts(page, ".best, #solver soldle-row")} == {"s"}


def test_hard_mode_is_offered_only_legal_guesses(classic):
    own = make_list("own", ["batch", "catch", "hatch", "match"], ["climb"], is_public=True)
    own.words.filter(key="climb").update(frequency=4)
    player = Visitor()
    player.play("watch", "batch", "match", url=edition_of(own, "match"))
    Game.objects.update(hard_mode=True)
    assert texts(player.get("/play/own/2026-06-10/analysis/"), "#steps li + li .best") == []
    Game.objects.update(hard_mode=False)
    assert text(player.get("/play/own/2026-06-10/analysis/"), "#steps li + li .best") == "climb"


def test_words_are_scored_by_key_and_shown_as_text(classic):
    url = edition_of(make_list("es", ["árbol", "cañón"], language="es", is_public=True), "cañón")
    page = reviewed("zzzzz", "cañon", url=url)
    assert (text(page, ".best"), text(page, ".left")) == ("árbol", "árbol, cañón")
    assert texts(page, "#solver soldle-row") == ["árbol", "cañón"]


@pytest.mark.parametrize(
    ("others", "sentence"),
    [
        ([], "Nobody else has finished this puzzle yet."),
        ([MISSES], "1 other player has finished this puzzle."),
        ([["cynic"], ["geese", "cynic"]], "2 other players have finished this puzzle."),
        ([["cynic"], MISSES, ["geese"], MISSES], "You did better than 66% of 3 players."),
    ],
)
def test_everyone_else_is_those_who_finished_without_the_player(puzzle, others, sentence):
    for words in others:
        Visitor().play(*words)
    assert text(reviewed("geese", "cynic"), "#crowd p") == sentence


def test_a_kept_tally_leaves_out_the_player_whether_or_not_it_counted_them(puzzle, monkeypatch):
    monkeypatch.setattr(standing, "CROWD", 2)
    Visitor().play(*MISSES)
    assert text(reviewed("geese", "cynic"), "#crowd p").startswith("1 other player")
    Visitor().play("cynic")  # too late for the tally, as the next player is
    assert text(reviewed("cynic"), "#crowd p") == "You did better than 100% of 2 players."


def test_solvers_are_kept_within_a_number_of_bytes(editions, monkeypatch):
    small_cache = cached(2 * solvers.OVERHEAD_BYTES, 60, weigh=solvers.CachedSolver.weight)
    monkeypatch.setattr(solvers, "_build", small_cache(solvers._build.__wrapped__))
    english = WordList.objects.get(slug="en")
    five = solvers.solver_for(english, 5)
    assert solvers.solver_for(english, 5) is five
    solvers.solver_for(english, 7)
    assert solvers.solver_for(english, 5) is not five


PLAY_THEN_REVIEW = """
import re, sys, django
django.setup()
from django.core.management import call_command
from django.test import Client
from games.models import Puzzle
call_command("prepare", verbosity=0)
client = Client(headers={"Host": "localhost"})
client.get("/")
puzzle = Puzzle.objects.order_by("date").filter(edition__slug="classic").first()
fields = {"guess": puzzle.deal.answers[0].key, "turn": 0}
result = client.post(puzzle.get_absolute_url(), fields, headers={"HX-Request": "true"})
played = "numpy" in sys.modules
review = client.get(re.search('id="review" href="(.*?)"', result.text)[1])
print(played, review.status_code, "numpy" in sys.modules)
"""


@pytest.mark.processes
def test_numpy_is_not_imported_until_the_first_review(tmp_path):
    own = {"DJANGO_SETTINGS_MODULE": "tests.tiny_site", "SOLDLE_DATA_DIR": str(tmp_path)}
    inherited = {
        name: os.environ[name] for name in os.environ.keys() - {"DATABASE_URL", "REDIS_URL"}
    }
    done = subprocess.run(
        [sys.executable, "-c", PLAY_THEN_REVIEW],
        env=inherited | own,
        cwd=settings.BASE_DIR,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split()[-3:] == ["False", "200", "True"], done.stderr


def test_the_solvers_game_is_kept_until_the_list_changes(puzzle):
    def moves():
        return solvers.solvers_game(WordList.objects.get(), puzzle, "cynic", hard=False)

    kept = moves()
    assert moves() is kept
    Word.objects.filter(key=kept[0].guess).update(is_suggested=False)
    assert moves()[0].guess != kept[0].guess
