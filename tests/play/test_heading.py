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


def test_a_game_under_way_links_to_the_helper_at_its_own_length(guest):
    assert helper_link(guest.get("/play/long/")).has_attr("hidden")
    guest.play("sunbeam", url="/play/long/")
    link = helper_link(guest.get("/play/long/"))
    assert link["href"] == "/helper/?edition=long&length=7&game=2026-06-10"
    assert not link.has_attr("hidden")
    guest.play("sunrise", url="/play/long/")
    assert helper_link(guest.get("/play/long/")).has_attr("hidden")


def test_no_game_links_to_a_helper_that_could_not_help(guest):
    assert not helper_link(guest.get("/play/places/"))
    assert not helper_link(guest.get("/play/classic/practice/?length=7"))
    Edition.objects.filter(slug="duo").update(has_helper=False)
    assert not helper_link(guest.get("/play/duo/"))
    WordList.objects.update(is_public=False)
    assert not helper_link(guest.get("/"))
