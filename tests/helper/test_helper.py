import json
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games import schedule
from games.models import Edition, Word, WordList
from tests.lists import ANSWERS, make_list
from tests.visitor import parse, text

WORDS = "/helper/classic/words/"


def suggested(response):
    return [item.text for item in parse(response).select("ol#suggestions li")]


def typed(response):
    return [field["value"] for field in parse(response).select("input[name=row]")]


def setup(response):
    return json.loads(parse(response).select_one("#helper")["data-setup"])


def test_the_form_works_without_a_script(guest):
    response = guest.get("/helper/", {"row": ["KROO,K,", ""]})
    assert (text(response, "#count"), suggested(response)) == ("1", ["token"])
    states = [tile["state"] for tile in parse(response).select("soldle-tile[state]")]
    assert states == ["absent", "absent", "absent", "present", "present"]
    assert not Player.objects.exists()


def test_the_page_has_the_first_hundred_words_and_offers_the_rest(guest, classic):
    many = [f"zz{a}{b}z" for a in "abcdefghijk" for b in "abcdefghij"]
    Edition.objects.update(word_list=make_list("many", many, is_public=True))
    first, whole = guest.get("/helper/"), guest.get("/helper/?all=")
    assert text(first, "#count") == "110"
    assert sorted(suggested(whole)) == many
    assert suggested(first) == suggested(whole)[:100]


def test_only_the_pools_suggestible_words_are_known_and_common_ones_lead(guest):
    guest.get("/helper/")
    Word.objects.filter(key="candy").update(is_suggested=False)
    Word.objects.filter(key="knoll").update(role="blocked")
    Word.objects.filter(key="mania").update(frequency=6)
    words = suggested(guest.get("/helper/"))
    assert set(words) == set(ANSWERS) - {"candy", "knoll"}
    assert words[0] == "mania"


def test_the_schedule_is_never_read(guest, puzzle):
    with CaptureQueriesContext(connection) as queries:
        assert guest.get("/helper/?demo=").status_code == guest.get(WORDS).status_code == 200
    assert [query for query in queries if "games_puzzle" in query["sql"]] == []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["cr.ane", "robot"], "Guess 1, Guess 2: The marks for R contradict each other"),
        (["c.rane", "s.ound"], "Guess 1, Guess 2: Two different letters are marked in spot 1"),
        (["c.r.a.n.e,"], "Guess 1: There is no spot left for E"),
        (["", "cra"], "Guess 2: Too short: use 5 letters"),
        (["a" * 500], "Guess 1: Too long: use 5 letters"),
        (["<b>\0"], "Guess 1: “<” is not a letter in this game"),
        (["z.z.z.z.z."], "No words match. Check the marks."),
    ],
)
def test_a_message_says_what_is_wrong_and_where(guest, rows, message):
    assert text(guest.get("/helper/", {"row": rows}), "#status") == message


def test_there_is_always_a_line_to_go_on_with_up_to_fifteen(guest):
    counts = [len(typed(guest.get("/helper/", {"row": ["fuzzy"] * n}))) for n in (0, 3, 99)]
    assert counts == [3, 4, 15]
    assert typed(guest.get("/helper/?row=crane&clear=")) == ["", "", ""]


def test_the_demo_plays_two_of_the_pools_words_and_leaves_some(guest):
    response = guest.get("/helper/?row=fuzzy&demo=")
    first, second, third = typed(response)
    assert {line.replace(".", "").replace(",", "") for line in (first, second)} <= set(ANSWERS)
    assert {".", ","} <= set(first)
    assert (third, text(response, "#status")) == ("", "")
    assert suggested(response)


@pytest.mark.parametrize("answers", [[], ["crane"], ["crane", "fuzzy"]])
def test_the_smallest_pools_have_a_demo_too(guest, answers):
    Edition.objects.update(word_list=make_list("few", answers, is_public=True))
    assert len(suggested(guest.get("/helper/?demo="))) == min(len(answers), 1)


def test_an_edition_with_several_lengths_offers_each(guest, editions):
    assert len(suggested(guest.get("/helper/?edition=long&length=odd"))) == 3
    Word.objects.create(word_list=editions["long"].word_list, text="sunset")
    response = guest.get("/helper/?edition=long&length=6")
    assert suggested(response) == ["sunset"]
    assert guest.get(setup(response)["words"]).content == b"0\x01sunset"


@pytest.mark.parametrize(
    ("model", "change"),
    [(Edition, "has_helper"), (Edition, "is_active"), (WordList, "is_public")],
)
def test_an_admin_can_withdraw_the_helper_and_its_words(guest, model, change):
    urls = ["/helper/", "/helper/?edition=classic", setup(guest.get("/helper/"))["words"]]
    model.objects.update(**{change: False})
    assert [guest.get(url).status_code for url in urls] == [404, 404, 404]


def test_places_and_unknown_editions_have_no_helper(guest, editions):
    urls = ["/helper/?edition=places", "/helper/places/words/", "/helper/?edition=%00"]
    assert [guest.get(url).status_code for url in urls] == [404, 404, 404]


def test_a_listed_edition_stands_in_for_classic_and_the_hub_links_to_the_helper(guest, editions):
    Edition.objects.filter(slug="classic").update(has_helper=False)
    Edition.objects.filter(slug="duo").update(is_listed=False)
    assert text(guest.get("/helper/"), "h1 bdi") == "Quad"
    assert "edition=duo" not in guest.get("/helper/").text
    assert guest.get("/helper/?edition=duo").status_code == 200
    assert parse(guest.get("/play/")).select("#menu [href='/helper/']")
    Edition.objects.update(has_helper=False)
    assert "/helper/" not in guest.get("/play/").text


def test_the_words_are_kept_until_they_change(guest, classic):
    before = setup(guest.get("/helper/"))["words"]
    assert "immutable" in guest.get(before)["Cache-Control"]
    Word.objects.create(word_list=classic.word_list, text="solar")
    assert setup(guest.get("/helper/"))["words"] != before
    assert guest.get(before)["Cache-Control"] == "no-store"


def test_the_helper_opens_at_the_length_of_todays_board(guest, editions):
    Word.objects.create(word_list=editions["long"].word_list, text="sunset", role="answer")
    schedule.pin(editions["long"], date(2026, 6, 10), ["sunset"])
    assert text(guest.get("/helper/?edition=long"), "#lengths [aria-current]") == "6 letters"


def test_a_change_of_length_keeps_the_lines(guest, editions):
    Word.objects.create(word_list=editions["long"].word_list, text="sunset", role="answer")
    link = parse(guest.get("/helper/?edition=long&row=s.unken&all=")).select_one("#lengths a")
    page = parse(guest.get(f"/helper/{link['href']}"))
    assert page.select_one("#suggestions")["data-length"] == "6"
    assert page.select_one("[name=row]")["value"] == "s.unken"
