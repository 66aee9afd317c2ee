from urllib.parse import urlencode

import pytest

from games.models import Edition, WordList
from tests.visitor import parse, text

pytestmark = pytest.mark.usefixtures("editions")


def helper_link(response):
    return parse(response).select_one("#to-helper")


@pytest.mark.parametrize(
    ("slug", "name"), [("classic", "Soldle practice"), ("long", "Soldle Long practice")]
)
def test_a_practice_board_names_its_edition(guest, slug, name):
    assert text(guest.get(f"/play/{slug}/practice/"), "h1:not(.unseen)") == name


def test_a_board_shows_its_date_unless_that_is_today(guest):
    assert text(guest.get("/play/classic/2026-06-01/"), ".heading time") == "June 1, 2026"
    assert not parse(guest.get("/play/classic/2026-06-10/")).select(".heading time")


def test_todays_puzzle_offers_the_helper_in_the_help_alone(guest):
    guest.play("crane")
    page = parse(guest.get("/"))
    assert not page.select("#to-helper")
    link = page.select_one("#help #more-help:not([hidden]) a")["href"]
    assert link.startswith("/helper/?")
    form = page.select("form[action='/help/']:not([method]) input")
    scriptless = guest.get(f"/help/?{urlencode({each['name']: each['value'] for each in form})}")
    assert parse(scriptless).select_one("#stuck a")["href"] == link


def test_an_earlier_days_game_links_to_the_helper_at_its_own_length(guest, clock):
    url = "/play/long/2026-06-10/"
    clock("2026-06-11 12:00")
    assert helper_link(guest.get(url)).has_attr("hidden")
    guest.play("sunbeam", url=url)
    link = helper_link(guest.get(url))
    assert link["href"] == "/helper/?edition=long&length=7&game=2026-06-10"
    assert not link.has_attr("hidden")
    guest.play("sunrise", url=url)
    assert helper_link(guest.get(url)).has_attr("hidden")


def test_no_game_links_to_a_helper_that_could_not_help(guest):
    assert not parse(guest.get("/play/places/")).select("#to-helper, #stuck")
    assert not parse(guest.get("/play/classic/practice/?length=7")).select("#to-helper, #stuck")
    Edition.objects.filter(slug="duo").update(has_helper=False)
    assert not parse(guest.get("/play/duo/")).select("#to-helper, #stuck")
    WordList.objects.update(is_public=False)
    assert not parse(guest.get("/")).select("#to-helper, #stuck")
