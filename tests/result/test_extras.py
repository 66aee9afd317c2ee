import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.models import Challenge, Word
from games.solver.analysis import Solver
from tests.lists import MISSES
from tests.visitor import Visitor, parse, text

MEANING = "someone who <doubts> people's motives"
EXTRAS = "/play/classic/2026-06-10/result/"
PAST = "/play/classic/2026-06-01/"


@pytest.fixture(autouse=True)
def meaning(classic):
    Word.objects.filter(key="cynic").update(definition=MEANING)


def extras(player, *words, url="/"):
    return player.get(parse(player.play(*words, url=url)).select_one("soldle-extras")["src"])


def words_of(response, selector):
    return " ".join(text(response, selector).split())


def next_step(response):
    return text(response, "#next-step"), parse(response).select_one("#next-step")["href"]


def offers(response):
    return [link["href"] for link in parse(response).select("#invitation a")]


def test_the_finishing_guess_reads_nothing_for_the_extras(guest, puzzle):
    guest.play("crane")
    action, fields = guest.form()
    with CaptureQueriesContext(connection) as queries:
        reply = guest.send(action, fields | {"guess": "cynic"})
    assert parse(reply).select("#result")
    assert not parse(reply).select("#definition, #new-badges, #invitation a")
    assert len(queries) <= 10  # two of them are the transaction's
    assert text(guest.get(EXTRAS), "#definition") == MEANING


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
    assert parse(page).select("#result a[href='/stats/classic/']")


def test_the_line_and_the_review_give_the_means_of_the_guesses(guest, puzzle):
    line = extras(guest, "geese", "crane", "cynic")
    review = guest.get("/play/classic/2026-06-10/analysis/")
    for figure in ("skill", "luck"):
        each = [int(cell.text) for cell in parse(review).select(f"#steps [data-figure={figure}]")]
        assert len(each) == 3
        assert text(line, f"[data-figure={figure}]") == str(round(sum(each) / 3))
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
    line = words_of(extras(guest, "crane", "cynic"), "#summary")
    assert "Skill" in line
    assert "Better" not in line


def test_the_next_step_passes_over_finished_puzzles(guest, editions):
    guest.play("cynic", "knoll", url="/play/duo/")
    assert next_step(extras(guest, "cynic")) == ("Next: Quad", "/play/quad/")


def test_an_archive_game_leads_to_todays_until_that_is_finished(guest, puzzle, pin):
    pin("knoll", "2026-06-01")
    assert next_step(extras(guest, "knoll", url=PAST)) == ("Play today’s puzzle", "/play/classic/")
    guest.play("cynic")
    assert next_step(guest.get(PAST)) == ("More puzzles", "/play/")


def test_a_practice_game_that_was_given_up_leads_to_another(guest):
    url, _ = guest.form("/play/classic/practice/")
    guest.send(url, {"give_up": "1"})
    response = guest.get(f"{url}result/")
    assert next_step(response) == ("Play again", "/play/classic/practice/?length=5")
    assert (text(response, "#summary"), offers(response)) == ("", [])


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
        assert text(response, "#remaining") == "You cornered the last word"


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


def test_each_result_makes_one_offer(pin, clock, classic):
    guest = Visitor(headers={"Host": "localhost"})  # where a reminder can be offered
    made = []
    for day, word in enumerate(["cynic", "knoll", "shake", "mania"], 10):
        clock(f"2026-06-{day} 12:00")
        pin(word, f"2026-06-{day}")
        made.append([url.split("?")[0] for url in offers(extras(guest, word))])
    account = [reverse("account_signup")]
    assert made == [[reverse("import")], account, [reverse("reminder")], account]


def test_a_first_win_brings_a_badge(guest, puzzle):
    assert parse(extras(guest, "crane", "cynic")).select("#new-badges")
    assert parse(guest.get("/")).select("#result #new-badges")
