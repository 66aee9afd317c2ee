"""The helper, opened from a board."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.helper.boards import helper_url
from games.models import Edition, Game
from tests.helper.test_helper import suggested, typed
from tests.lists import TODAYS
from tests.visitor import Visitor, parse, text

TODAY = "/helper/?edition=classic&length=5&game=2026-06-10"


def latest_helper():
    return helper_url(Game.objects.latest("pk").puzzle)


def way_back(response):
    link = parse(response).select_one(".up a")
    return link and link["href"]


def test_it_opens_with_the_players_own_rows_and_leads_back(guest, puzzle):
    guest.play("crane")
    assert latest_helper() == TODAY
    page = guest.get(TODAY)
    assert (typed(page), suggested(page)) == (["c.ran,e", ""], ["cynic"])
    assert way_back(page) == "/play/classic/2026-06-10/"
    stranger = Visitor().get(TODAY)
    assert (typed(stranger), way_back(stranger)) == (["", "", ""], way_back(page))


def test_the_answer_is_never_read(guest, puzzle):
    guest.play("crane")
    with CaptureQueriesContext(connection) as queries:
        assert typed(guest.get(TODAY))[0]
    assert [query for query in queries if '"answers"' in query["sql"]] == []


def test_changed_rows_replace_the_games_and_keep_the_way_back(guest, puzzle):
    guest.play("crane")
    fields = parse(guest.get(TODAY)).select("#helper [type=hidden]")
    page = guest.get("/helper/", {each["name"]: each["value"] for each in fields} | {"row": "k,"})
    assert (typed(page), way_back(page)) == (["k,", ""], "/play/classic/2026-06-10/")


def test_an_archive_or_practice_game_has_its_own_rows(guest, puzzle, pin):
    guest.play("crane")
    for url in [pin("knoll", "2026-06-08").get_absolute_url(), "/play/classic/practice/"]:
        guest.play("geese", url=url)
        page = guest.get(latest_helper())
        assert [line.replace(".", "").replace(",", "") for line in typed(page)] == ["geese", ""]
        assert way_back(page) == Game.objects.latest("pk").puzzle.get_absolute_url()


def test_of_several_boards_it_opens_at_the_first_unsolved_and_offers_the_others(guest, editions):
    first, second = TODAYS["duo"]
    guest.play(first, "geese", url="/play/duo/")
    page = guest.get(latest_helper())
    assert text(page, "#boards [aria-current]") == "Board 2"
    assert (len(typed(page)), second in suggested(page)) == (3, True)
    other = guest.get("/helper/" + parse(page).select_one("#boards a")["href"])
    assert typed(other) == ["".join(f"{letter}." for letter in first), ""]


@pytest.mark.parametrize(
    ("slug", "answer", "guess"), [("fr", "salut", "école"), ("ja", "がっこう", "ふぉーく")]
)
def test_it_is_in_the_games_language(guest, language, slug, answer, guess):
    guest.play(guess, url=language(slug, answer, guess))
    page = guest.get(latest_helper() + "&all=")
    assert (text(page, "#status"), len(typed(page))) == ("", 2)
    assert answer in suggested(page)


@pytest.mark.parametrize("game", ["", "2026-13-01", "//example.com", "\0", "9-5-0123456789ab"])
def test_a_game_that_cannot_be_is_ignored(guest, game):
    assert way_back(guest.get("/helper/", {"game": game, "board": "x"})) is None


def test_the_bare_address_follows_the_players_choice_then_their_language(classic, language):
    language("fr", "aimez")
    Edition.objects.update(is_listed=True)
    marie = Visitor(headers={"Accept-Language": "fr"})
    assert text(marie.get("/helper/"), "h1 bdi") == "Français"
    assert text(Visitor().get("/helper/"), "h1 bdi") == "Classic"
    marie.drawn("/play/", "#home-form")(home="classic")
    assert text(marie.get("/helper/"), "h1 bdi") == "Classique"
