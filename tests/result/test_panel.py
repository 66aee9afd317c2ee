import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.models import Challenge, Word
from games.solver.analysis import Solver
from tests.lists import MISSES
from tests.pasts import give_past
from tests.visitor import Visitor, parse, text

MEANING = "someone who <doubts> people's motives"
EXTRAS = "/play/classic/2026-06-10/result/"
PAST = "/play/classic/2026-06-01/"


@pytest.fixture(autouse=True)
def meaning(classic):
    Word.objects.filter(key="cynic").update(definition=MEANING)


def extras(player, *words, url="/"):
    player.play(*words, url=url)
    return player.get(EXTRAS if url == "/" else f"{url}result/")


def words_of(response, selector):
    return " ".join(text(response, selector).split())


def next_step(response):
    return text(response, "#next-step"), parse(response).select_one("#next-step")["href"]


def line(response):
    """The panel's one line: its id, and where it leads."""
    (shown,) = parse(response).select(".line")
    return shown["id"], shown.get("href", "").split("?")[0]


def test_a_newcomers_winning_reply_is_the_whole_result(guest, editions):
    Visitor().play("cynic")  # fills the worker's caches
    guest.play("crane")
    action, fields = guest.form()
    with CaptureQueriesContext(connection) as queries:
        reply = guest.send(action, fields | {"guess": "cynic"})
    assert len(queries) <= 12  # two of them are the transaction's
    assert text(reply, "#definition") == MEANING
    assert words_of(reply, ".line") == "New badge: First win"
    assert next_step(reply) == ("Next: Duo", "/play/duo/")
    assert not parse(reply).select("#result [src]")


def test_a_regulars_result_asks_only_for_skill_and_luck(
    guest, classic, puzzle, django_assert_max_num_queries
):
    guest.post("/help/")
    give_past(guest.player_id, classic, "1234x12")
    url = parse(guest.play("crane", "cynic")).select_one("#review soldle-skill")["src"]
    guest.get(url)
    with django_assert_max_num_queries(5):
        reply = guest.get(url)
    assert re.fullmatch(r"Skill \d+ · Luck \d+", " ".join(parse(reply).text.split()))


def test_the_result_route_gives_the_panels_parts(guest, editions):
    reply = extras(guest, "crane", "cynic")
    assert text(reply, "#definition") == MEANING
    assert line(reply) == ("new-badge", "/stats/badges/")
    assert words_of(reply, "#summary").startswith("Skill")


def test_only_the_player_of_a_finished_game_gets_its_extras(guest, puzzle):
    assert extras(Visitor(), "cynic")["Cache-Control"] == "no-store"
    guest.play("geese")
    for visitor in (guest, Visitor()):
        assert visitor.get(EXTRAS).status_code == 404
        assert "motives" not in visitor.get(EXTRAS).text + visitor.get("/").text


def test_a_finished_games_page_has_the_meaning_and_next_step_without_the_solver(
    guest, editions, monkeypatch
):
    monkeypatch.delattr(Solver, "judge")
    guest.play("cynic")
    page = guest.get("/")
    assert text(page, "#result #definition") == MEANING
    assert next_step(page) == ("Next: Duo", "/play/duo/")
    monkeypatch.undo()
    review = guest.get(parse(page).select_one("#review")["href"])
    assert parse(review).select("main a[href='/stats/classic/']")


def test_the_line_and_the_review_give_the_means_of_the_guesses(guest, puzzle):
    reply = extras(guest, "geese", "crane", "cynic")
    review = guest.get("/play/classic/2026-06-10/analysis/")
    for figure in ("skill", "luck"):
        each = [int(cell.text) for cell in parse(review).select(f"#steps [data-figure={figure}]")]
        assert len(each) == 3
        assert text(reply, f"[data-figure={figure}]") == str(round(sum(each) / 3))
        assert text(review, f"[data-overall={figure}]") == str(round(sum(each) / 3))


@pytest.mark.parametrize(
    ("url", "ending"), [("/", "Better than 66% today"), (PAST, "Better than 66% of players")]
)
def test_only_todays_puzzle_says_today(guest, puzzle, pin, url, ending):
    pin("cynic", "2026-06-01")
    for words in (MISSES, ["cynic"], ["geese", "crane", "cynic"]):
        Visitor().play(*words, url=url)
    assert words_of(extras(guest, "crane", "cynic", url=url), "#summary").endswith(ending)


@pytest.mark.parametrize("others", [[], [MISSES], [["cynic"], ["cynic"]]])
def test_nobody_is_called_better_without_a_crowd_to_beat(guest, puzzle, others):
    for words in others:
        Visitor().play(*words)
    summary = words_of(extras(guest, "crane", "cynic"), "#summary")
    assert "Skill" in summary
    assert "Better" not in summary


def test_the_next_step_passes_over_finished_puzzles(guest, editions):
    guest.play("cynic", "knoll", url="/play/duo/")
    assert next_step(extras(guest, "cynic")) == ("Next: Quad", "/play/quad/")


def test_an_archive_game_leads_to_todays_until_that_is_finished(guest, puzzle, pin):
    pin("knoll", "2026-06-01")
    assert next_step(extras(guest, "knoll", url=PAST)) == ("Play today’s puzzle", "/play/classic/")
    guest.play("cynic")
    assert next_step(guest.get(PAST)) == ("More puzzles", "/play/")


def test_a_practice_game_that_was_given_up_at_once_has_nothing_to_share(guest):
    url, _ = guest.form("/play/classic/practice/")
    response = guest.send(url, {"give_up": "1"})
    assert next_step(response) == ("Play again", "/play/classic/practice/?length=5")
    assert not parse(response).select("soldle-share, #share-text, .line")
    assert text(guest.get(f"{url}result/"), "#summary") == ""


def test_a_lost_quad_tells_found_words_from_missed(guest, editions):
    url = "/play/quad/"
    page = guest.play("cynic", "mania", "crane", *MISSES, url=url)
    assert [word.text for word in parse(page).select("#answer [data-found]")] == ["cynic", "mania"]
    assert [word["aria-label"] for word in parse(page).select("#answer [data-missed]")] == [
        "knoll: missed",
        "shake: missed",
    ]
    assert words_of(page, ".score").endswith("2 of 4 found")
    assert words_of(guest.get(url), "#definition") == f"cynic {MEANING}"


def test_no_word_remains_once_the_adversary_is_beaten(guest, editions):
    url = "/play/adversary/"
    guest.play("shake", "knoll", url=url)
    for response in (guest.play("cynic", url=url), guest.get(url)):
        assert parse(response).select_one("#result")["data-outcome"] == "won"
        assert text(response, "#remaining") == "You found the last possible word"


def test_a_share_ends_with_the_sites_bare_host(guest, puzzle, settings):
    guest.play("cynic")
    assert text(guest.get("/"), "#share-text").splitlines()[-1] == "🟩🟩🟩🟩🟩"
    settings.SOLDLE_URL = "http://words.example:8000"
    assert text(guest.get("/"), "#share-text").splitlines()[-1] == "words.example:8000"


def test_a_challenge_shares_its_own_address_and_leads_to_a_daily(guest, editions):
    Visitor().post("/challenges/new/", {"word": "cynic"})
    url = Challenge.objects.get().get_absolute_url()
    won = guest.play("cynic", url=url)
    assert text(won, "#share-text").splitlines()[-1] == f"http://testserver{url}"
    assert next_step(guest.get(f"{url}result/")) == ("Next: Classic", "/play/classic/")


def test_badges_offers_news_and_skill_take_turns_on_one_line(pin, clock, classic):
    guest = Visitor(headers={"Host": "localhost"})  # where a reminder can be offered
    shown = []
    for day in range(10, 17):
        clock(f"2026-06-{day} 12:00")
        pin("cynic", f"2026-06-{day}")
        shown.append(line(guest.play("crane", "geese", "cynic")))
    assert shown == [
        ("new-badge", "/stats/badges/"),
        ("invitation", reverse("import")),
        ("invitation", reverse("reminder")),
        ("review", "/play/classic/2026-06-13/analysis/"),
        ("invitation", reverse("account_signup")),
        ("review", "/play/classic/2026-06-15/analysis/"),
        ("lead", ""),
    ]


def test_a_first_try_win_is_not_announced_as_solved_in_two(guest, classic, puzzle):
    guest.post("/help/")
    give_past(guest.player_id, classic, "4")
    assert words_of(guest.play("cynic"), "#new-badge") == "New badge: Solved in one"


def test_a_reminder_is_not_offered_where_it_cannot_arrive(guest, classic, puzzle):
    guest.post("/help/")
    give_past(guest.player_id, classic, "44")
    assert words_of(guest.play("cynic"), ".line") == "New badge: 3-day streak"
