"""What players see of a day's clue, note and link, and when."""

from datetime import date

import pytest

from games import schedule
from games.schedule.plans import PlannedDay, store_plan
from tests.leagues.test_leagues import Club
from tests.lists import MISSES
from tests.visitor import Visitor, leaks, parse, text

TODAY, COMING = date(2026, 6, 10), date(2026, 6, 12)
NOTE, LINK = "<b>Diogenes</b> lived in a jar.", "https://www.example.com/?a=1&b=2"
LATER = ["zorbs", "Inflatable", "Rotorua", "later.example"]


@pytest.fixture(autouse=True)
def plan(classic):
    today = PlannedDay(TODAY, ["cynic"], "A doubter", NOTE, LINK)
    coming = PlannedDay(COMING, ["zorbs"], "Inflatable", "Rotorua", "https://later.example/")
    store_plan(classic, [today, coming])


@pytest.mark.parametrize("words", [["cynic"], MISSES])
def test_the_result_has_the_note_as_text_and_the_link_in_the_dictionarys_place(guest, words):
    assert text(guest.get("/"), "#clue") == "A doubter"
    for reply in [guest.play(*words), guest.get("/")]:
        assert text(reply, "#day-note") == NOTE
        assert [link["href"] for link in parse(reply).select(".happened a")] == [LINK]
        assert text(reply, "#day-link") == "Read more at example.com"
        assert leaks(LATER, reply) == []
    assert "Diogenes" not in text(reply, "#share-text")


def test_a_random_word_does_not_wear_the_texts_of_the_word_that_it_replaced(guest, classic):
    [answer] = schedule.deal_again(classic, TODAY).deal.answers
    assert (
        leaks(["doubter", "Diogenes", "example.com"], guest.get("/"), guest.play(answer.key)) == []
    )


def test_nothing_leaves_before_the_game_is_over(guest):
    club = Club()
    club.join("Bo", guest)
    club.owner.play("cynic")  # so that the league has a finished game to show
    replies = [
        guest.guess("crane"),
        guest.guess("xxxxx"),
        guest.guess("geese", turn=0),
        guest.post("/checkword", {"word": "slows"}, "application/json"),
        guest.get("/", headers={"HX-Request": "true"}),
    ]
    pages = ["/", "/play/", "/play/classic/archive/", "/stats/", "/stats/export/", club.url]
    pages += ["/helper/?edition=classic", f"{club.url}share/"]
    replies += [guest.get(page, follow=True) for page in pages]
    assert [reply.status_code for reply in replies] == [200, 422, 409] + [200] * 10
    days = [f"/play/classic/{day}/" for day in (TODAY, COMING)]
    replies += [guest.get(day + page) for day in days for page in ["", "result/", "analysis/"]]
    replies.append(Visitor().post(days[1], {"guess": "zorbs", "turn": 0}))
    assert leaks(["Diogenes", "example.com", *LATER], *replies) == []
