"""The games page, and which puzzle comes next."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from accounts.models import Player
from games.models import Edition, WordList
from games.play.hub import next_unplayed
from games.stats.badges import history
from tests.lists import TODAYS
from tests.pasts import give_past
from tests.visitor import Visitor, parse, text

TODAY = date(2026, 6, 10)


@pytest.fixture
def french(editions, language):
    return language("fr", "aimez", "salut")


def next_for(guest, after=None):
    player = Player.objects.filter(pk=guest.player_id).first() or Player()
    edition = next_unplayed(player, TODAY, history(player.pk).values(), after=after)
    return edition and edition.slug


def test_the_next_puzzle_is_neither_finished_nor_the_one_on_screen(guest, editions):
    guest.play("cynic")
    assert next_for(guest) == "duo"
    assert next_for(guest, after=editions["duo"]) == "quad"


def test_a_habit_comes_next_even_in_another_language(guest, editions, french):
    guest.post("/help/")
    give_past(guest.player_id, Edition.objects.get(slug="fr"), "4")
    assert next_for(guest) == "fr"


def test_a_language_that_the_player_has_not_played_never_comes_next(guest, editions, french):
    with translation.override("fr"):
        assert next_for(guest) == "fr"
    with translation.override("ja"):
        assert next_for(guest) == "places"
        assert next_for(guest, after=editions["places"]) is None


def names(page, selector):
    return [name.text for name in parse(page).select(f"{selector} .card b")]


def test_the_players_language_comes_first_and_the_others_are_folded_away(french):
    page = Visitor(headers={"Accept-Language": "fr"}).get("/play/")
    assert names(page, "main > .cards") == ["Français", "Français long", "Lieux"]
    folded = parse(page).select("#other-languages:not([open]) a")
    assert [link.text for link in folded[:2]] == ["Classique", "Duo"]
    assert [link["href"] for link in parse(page).select("[href*=duo]")] == ["/play/duo/"]


def test_habits_come_first_and_todays_games_move_nothing(guest, french, clock):
    clock("2026-06-09 12:00")
    guest.play("salut", url=french)
    clock("2026-06-10 12:00")
    before = names(guest.get("/play/"), "main > .cards")
    assert before[:3] == ["Français", "Classic", "Duo"]
    guest.play("cynic", url="/play/quad/")
    assert names(guest.get("/play/"), "main > .cards") == before


def test_a_site_with_nothing_in_the_players_language_folds_nothing(classic):
    Edition.objects.update(is_listed=True)
    page = Visitor(headers={"Accept-Language": "es"}).get("/play/")
    assert names(page, "main > .cards") == ["Clásico"]
    assert not parse(page).select("#other-languages")


@pytest.mark.parametrize(
    ("url", "ending"), [("", ""), ("https://soldle.example", "\n\nsoldle.example")]
)
def test_one_share_holds_the_days_finished_games(guest, editions, settings, url, ending):
    assert not parse(guest.get("/play/")).select("soldle-share")
    guest.play("crane", "cynic")
    guest.play(*TODAYS["duo"], url="/play/duo/")
    guest.play("crane", url="/play/quad/")
    settings.SOLDLE_URL = url
    page = guest.get("/play/")
    assert text(page, "#progress") == "2 of 6 played"
    shared = "Soldle · June 10, 2026\n\n☀️ 2/6 Classic\n☀️ 2/7 Duo"
    assert text(page, "#share-text") == shared + ending


def test_more_editions_and_games_cost_no_more_queries(guest, editions, language):
    def queries():
        guest.get("/play/")
        with CaptureQueriesContext(connection) as captured:
            guest.get("/play/")
        return len(captured)

    guest.play("cynic")
    few = queries()
    guest.play("aimez", url=language("fr", "aimez"))
    guest.play(*TODAYS["duo"], url="/play/duo/")
    assert queries() == few


def test_an_admins_edition_is_pictured_by_its_initial_and_a_language_by_its_letter(guest, french):
    words = Edition.objects.get(slug="fr").word_list
    Edition.objects.create(slug="own", name="<b>ureau", word_list=words, is_listed=True)
    page = parse(guest.get("/play/", headers={"Accept-Language": "fr"}))
    letters = [page.select_one(f"[href='/play/{slug}/'] text").text for slug in ("fr", "own")]
    assert letters == ["É", "B"]


def test_the_edition_to_start_with_can_be_changed_and_changed_back(guest, editions):
    choose = guest.drawn("/play/", "#home-form")
    assert "cannot be played" in guest.get(choose(home="nowhere")["Location"]).text
    choose(home="quad")
    assert guest.get("/")["Location"] == "/play/quad/"
    assert parse(guest.get("/play/")).select(".card[href='/play/classic/']")
    choose(home="classic")
    assert guest.get("/").status_code == 200


@pytest.mark.parametrize("is_listed", [True, False])
def test_the_sites_home_edition_comes_first_in_any_language(guest, french, set_site, is_listed):
    Edition.objects.filter(slug="fr").update(is_listed=is_listed)
    set_site(home_edition=Edition.objects.get(slug="fr"))
    page = parse(guest.get("/play/"))
    assert page.select_one(".card")["href"] == "/"
    assert page.select_one("#home [selected]")["value"] == next_for(guest) == "fr"


def test_a_page_of_no_edition_leads_to_the_home_editions(guest, french, set_site):
    set_site(home_edition=Edition.objects.get(slug="fr"))
    challenge = Visitor().post("/challenges/new/", {"word": "zelda"}).url
    assert parse(guest.get(challenge)).select("nav [action='/stats/fr/']")
    assert parse(guest.get("/stats/badges/")).select("main [href='/stats/fr/']")
    assert parse(guest.get("/reminder/")).select("[name=edition] [value=fr][selected]")


def test_the_menu_offers_no_practice_in_a_private_list(guest, editions):
    assert parse(guest.get("/play/")).select("#menu [href='/play/duo/practice/']")
    WordList.objects.update(is_public=False)
    for url in ["/play/", "/play/duo/archive/"]:
        assert "/practice/" not in guest.get(url).text
