"""A first visit, the edition that a player opens with, and when the rules show."""

import pytest

from accounts.models import Player, User
from games import cache
from games.models import Edition
from games.player_data.merge import merge
from tests.visitor import Visitor, parse, text

KINDS = ["classic", "duo", "long", "adversary", "places"]


@pytest.fixture
def marie(puzzle, language):
    """A French browser, on a site with a French edition."""
    language("fr", "aimez")
    return Visitor(headers={"Accept-Language": "fr"})


def close_help(browser, url="/", **button):
    return browser.drawn(url, "#help-form")(**button)


def edition_at(browser, url="/", **options):
    return parse(browser.get(url, follow=True, **options)).select_one("soldle-game")["edition"]


def rules_due(browser):
    return [
        slug for slug in KINDS if parse(browser.get(f"/play/{slug}/")).select("#help[data-open]")
    ]


def test_a_newcomers_main_button_is_their_own_languages_edition(marie):
    dialog = parse(marie.get("/")).select_one("#help[data-open]")
    buttons = [(each["value"], each.text.strip()) for each in dialog.select(".button")]
    assert buttons == [("fr", "Jouer en français"), ("classic", "Jouer en anglais")]
    assert dialog.select_one(".bring a")["href"] == "/stats/import/?edition=fr"
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("code", "answer", "names"),
    [
        ("de", "übrig", ["Deutsch", "Englisch"]),
        ("nl", "tafel", ["Nederlands", "Engels"]),
        ("tr", "kitap", ["Türkçe", "İngilizce"]),
        ("ru", "книга", ["русский", "английский"]),
    ],
)
def test_the_choice_names_languages_with_a_capital_where_they_take_one(
    puzzle, language, code, answer, names
):
    language(code, answer)
    page = parse(Visitor(headers={"Accept-Language": code}).get("/"))
    for name, button in zip(names, page.select("#languages button"), strict=True):
        assert name in button.text


@pytest.mark.parametrize("change", [{"is_listed": False}, {"is_active": False}])
def test_an_edition_that_is_not_on_show_is_not_offered(marie, change):
    Edition.objects.filter(slug="fr").update(**change)
    assert not parse(marie.get("/")).select("[name=home], #offer")


def test_the_choice_leads_the_logo_and_the_bare_address_and_classic_is_still_there(marie):
    assert close_help(marie, home="fr")["Location"] == "/play/fr/"
    hub = parse(marie.get("/play/"))
    assert hub.select_one(".brand")["href"] == "/play/fr/"
    assert marie.get("/?tz=Asia/Tokyo")["Location"] == "/play/fr/?tz=Asia%2FTokyo"
    assert edition_at(marie, Edition.objects.get(slug="classic").get_absolute_url()) == "classic"
    assert edition_at(marie, headers={"HX-Request": "true"}) == "classic"


def test_the_home_screen_app_starts_at_the_choice_without_cookies_and_follows_a_change(marie):
    close_help(marie, home="fr")
    link = parse(marie.get("/play/fr/")).select_one("[rel=manifest]")["href"]
    start = Visitor().get(link).json()["start_url"]
    assert edition_at(Visitor(), start) == "fr"
    close_help(marie, "/play/fr/", home="classic")
    assert edition_at(marie, start) == "classic"


def test_closing_the_help_chooses_nothing_and_the_offer_outlasts_a_guess(marie):
    close_help(marie)
    marie.play("crane")
    assert edition_at(marie) == "classic"
    assert parse(marie.get("/")).select_one("#offer")["href"] == "/play/fr/"


def test_whoever_chooses_english_is_not_asked_again(marie):
    assert close_help(marie, home="classic")["Location"] == "/"
    assert not parse(marie.get("/")).select("[name=home], #offer, #help[data-open], .bring")


def test_a_welcome_that_offers_two_sets_of_rules_leaves_the_tries_to_each(puzzle, language):
    url = language("ja", "ひまわり")
    yuki = Visitor(headers={"Accept-Language": "ja"})
    assert not any(map(str.isdigit, text(yuki.get("/"), "#help > p")))
    close_help(yuki, home="ja")
    assert "12" in text(yuki.get(url), "#help[data-open] > p")
    assert "12" in text(yuki.get("/help/"), "main > p")
    close_help(yuki, url)
    assert not parse(yuki.get(url)).select("#help[data-open]")


def test_the_first_help_is_one_sentence_and_three_examples(guest, puzzle):
    dialog = parse(guest.get("/")).select_one("#help[data-open]")
    [sentence] = dialog.select(":scope > p:not(.bring)")
    assert sentence.text.strip() == "Guess the word in 6 tries."
    assert len(dialog.select(".legend li")) == 3
    assert dialog.select("details:not([open]) soldle-row")
    assert dialog.select_one("#more-help").has_attr("hidden")


def test_a_home_that_is_unknown_or_withdrawn_gives_way_to_the_sites(marie):
    assert close_help(marie, home="nowhere")["Location"] == "/"
    close_help(marie, home="fr")
    Edition.objects.filter(slug="fr").update(is_active=False)
    cache.clear_all()
    assert edition_at(marie) == "classic"
    assert parse(marie.get("/")).select_one(".brand")["href"] == "/"


@pytest.mark.parametrize(("own", "kept"), [("", "fr"), ("duo", "duo")])
def test_a_merge_keeps_the_accounts_home_and_the_rules_that_either_has_seen(db, own, kept):
    guest = Player.objects.create(home_edition="fr", seen_help=True, seen_rules=["places"])
    user = User.objects.create_user("ada")
    player = Player.objects.create(user=user, home_edition=own, seen_help=True)
    merge(guest=guest, player=player)
    player.refresh_from_db()
    assert (player.home_edition, player.known_rules) == (kept, ["letters", "places"])


def test_the_choice_follows_a_new_account_to_another_device(marie):
    close_help(marie, home="fr")
    User.objects.create_user("marie", password="correct horse")
    phone = Visitor()
    for browser in (marie, phone):
        browser.post("/accounts/login/", {"login": "marie", "password": "correct horse"})
    assert edition_at(phone) == "fr"
    assert not parse(phone.get("/play/fr/")).select("#help[data-open]")


def test_each_kind_of_edition_shows_its_rules_once(guest, editions):
    for index, slug in enumerate(reversed(KINDS)):
        assert rules_due(guest) == KINDS[: len(KINDS) - index]
        close_help(guest, f"/play/{slug}/")
    assert rules_due(guest) == []
    assert not parse(guest.get("/play/quad/")).select("#help[data-open]")


def test_playing_one_kind_teaches_no_other(guest, editions):
    guest.play("cynic", url="/play/quad/")
    assert rules_due(guest) == ["classic", "long", "adversary", "places"]


def test_a_player_of_the_first_release_knows_classic_and_what_they_have_played(guest, editions):
    guest.play("cynic", url="/play/quad/")
    Player.objects.update(seen_help=True, seen_rules=None)
    assert rules_due(guest) == ["long", "adversary", "places"]
    close_help(guest, "/play/long/")
    assert rules_due(guest) == ["adversary", "places"]


def test_only_the_first_visit_offers_to_bring_a_streak(guest, editions):
    assert text(guest.get("/play/duo/"), ".bring") == "Import your stats from another game"
    close_help(guest, "/play/duo/")
    assert not parse(guest.get("/")).select(".bring")
