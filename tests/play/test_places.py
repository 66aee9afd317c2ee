"""Places: the names that it takes and shows, and its map."""

import csv
from collections import defaultdict
from datetime import date
from itertools import accumulate
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.utils import translation

from games import cache, schedule
from games.languages import fixture_files
from games.models import Edition, Game, Puzzle, Word, WordList
from games.play.gazetteer import find_place, gazetteer
from games.rules import globe
from games.words import editing
from tests.play.test_mode_contract import FAR
from tests.visitor import Visitor, parse, text

pytestmark = pytest.mark.usefixtures("editions")

URL = "/play/places/"
TODAY = date(2026, 6, 10)


def reader(language):
    return Visitor(headers={"Accept-Language": language})


def atlas():
    lines = fixture_files("atlas.tsv")["countries"].read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, dialect="excel-tab"))


def pins(response):
    """Each drawn pin's id, colour and shape."""
    return [
        (pin["id"], pin["data-nearness"], pin.use["href"].partition("#")[2] if pin.use else None)
        for pin in parse(response).select("svg[data-nearness]")
    ]


def played(typed, language):
    with translation.override(language):
        return find_place(Puzzle.objects.get(mode="places"), typed).text


def test_every_country_is_found_by_each_of_its_names_in_every_language():
    puzzle, countries = Puzzle.objects.get(mode="places"), atlas()
    assert len(countries) == 250
    for country in countries:
        columns = ["name", *(code[:2] for code, _ in settings.LANGUAGES if code != "en")]
        names = [name for column in columns for name in country[column].split("|")]
        assert {find_place(puzzle, name).text for name in names} == {country["name"]}


def test_no_two_countries_share_a_folded_name(editions):
    owners = defaultdict(set)
    for place in gazetteer(editions["places"].word_list_id).index.places:
        for form in place.forms:
            owners[form].add(place.entry.text)
    assert len(owners) > 1500
    assert [names for names in owners.values() if len(names) > 1] == []


USUAL_NAMES = {
    "en": {
        "Republic of Congo": "Republic of the Congo",
        "Dem. Rep. Congo": "DR Congo",
        "Svalbard": "Svalbard and Jan Mayen",
        "the UK": "United Kingdom",
        "The Ukraine": "Ukraine",
        "burma": "Myanmar",
        "St. Vincent & Grenadines": "Saint Vincent and the Grenadines",
        "Trinidad Tobago": "Trinidad and Tobago",
        "N. Korea": "North Korea",
        "zealand": "New Zealand",
        "kyrg": "Kyrgyzstan",
        "Niger": "Niger",
        "Guinea": "Guinea",
        "ＰＥＲＵ": "Peru",
        "Allemagne": "Germany",
    },
    "fr": {
        "l’Allemagne": "Germany",
        "etats unis": "United States",
        "Ste Lucie": "Saint Lucia",
        "allem": "Germany",
        "Germany": "Germany",
    },
    "es": {"espana": "Spain", "EEUU": "United States", "los Países Bajos": "Netherlands"},
    "pt-br": {"a Alemanha": "Germany", "Polónia": "Poland", "Holanda": "Netherlands"},
    "he": {
        "\N{RIGHT-TO-LEFT MARK}צָרְפַת": "France",
        "צ'ילה": "Chile",
        "צילה": "Chile",
        'ארה"ב': "United States",
        "יפנ": "Japan",
        "שוויץ": "Switzerland",
    },
    "ja": {
        "どいつ": "Germany",
        "ﾄﾞｲﾂ": "Germany",
        "にほん": "Japan",
        "ヴェトナム": "Vietnam",
        "ボスニアヘルツェゴビナ": "Bosnia and Herzegovina",
    },
    "de": {"Oesterreich": "Austria", "WEISSRUSSLAND": "Belarus", "Island": "Iceland"},
    "it": {"Costa d'Avorio": "Ivory Coast", "peru": "Peru", "Olanda": "Netherlands"},
    "nl": {"Belgie": "Belgium", "zuid afrika": "South Africa", "duits": "Germany"},
    "pl": {"Łotwa": "Latvia", "wlochy": "Italy", "RPA": "South Africa"},
    "tr": {"İSPANYA": "Spain", "MISIR": "Egypt", "ingiltere": "United Kingdom"},
    "ru": {"сша": "United States", "Соломоновы острова": "Solomon Islands", "герм": "Germany"},
}


@pytest.mark.parametrize("language", USUAL_NAMES)
def test_a_name_is_found_as_people_type_it(language):
    wanted = USUAL_NAMES[language]
    assert {typed: played(typed, language) for typed in wanted} == wanted


def test_a_refusal_quotes_what_was_typed_and_costs_no_try(guest):
    refusals = {
        "u": "“u” is not enough: type more of the name",
        "ye": "“ye” is not enough: type more of the name",
        "Saint": "“Saint” is not enough: type more of the name",
        "Congo": "“Congo” could be DR Congo or Republic of the Congo",
        "korea": "“korea” could be North Korea or South Korea",
        "Middle  Earth": "“Middle Earth” is not a place in this game",
        "Rome": "“Rome” is not a place in this game",
        "<b>\0Mordor": "“<b> Mordor” is not a place in this game",
    }
    assert {typed: text(guest.guess(typed, URL), ".message") for typed in refusals} == refusals
    assert not Game.objects.exists()


def test_only_a_name_that_the_list_could_hold_may_be_reported(guest):
    assert parse(guest.guess("Middle Earth", URL)).button["value"] == "middleearth"
    assert not parse(guest.guess("נרניה", URL)).button


def test_countries_are_shown_in_the_readers_language_and_stored_in_english():
    player = reader("fr")
    row = parse(player.guess("Germany", URL)).select_one("soldle-row")
    assert (row.b.text, row["aria-label"].split()[0]) == ("Allemagne", "Allemagne")
    assert "Allemagne" in text(player.guess("גרמניה", URL), ".message")
    assert "Germany" in parse(player.get(URL)).select_one("option[value=Allemagne]")["data-also"]
    assert [turn.text for turn in Game.objects.get().history] == ["Germany"]


def test_the_answer_is_shown_in_the_readers_language():
    ending = parse(reader("he").play(*FAR, url=URL)).select_one("#answer")
    assert (ending.text.strip(), ending["lang"]) == ("פורטוגל", "he")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_until_the_end_the_game_is_the_same_whatever_the_answer(editions, language):
    def sent(answer):
        """All of it but the distances, bearings and colours that the player is meant to get."""
        Game.objects.all().delete()
        Puzzle.objects.update(is_started=False)
        schedule.pin(editions["places"], TODAY, [answer])
        cache.clear_all()
        player = reader(language)
        responses = [player.get(URL), *(player.guess(name, URL) for name in FAR[:5])]
        pages = [parse(each) for each in [*responses, player.get(URL)]]
        parts = [part for page in pages for part in page.select("datalist, use, circle, b, link")]
        return [str(part) for part in parts]

    assert sent("Portugal") == sent("Tuvalu")


def test_the_map_gains_each_guess_and_only_at_the_end_the_answer(guest):
    assert pins(guest.get(URL)) == []
    assert pins(guest.guess("Spain", URL)) == [("pin-0", "near", "ES")]
    assert pins(guest.guess("Cape Verde", URL)) == [("pin-1", "midway", None)]
    guest.play(*FAR[:3], url=URL)
    assert [pin[2] for pin in pins(guest.get(URL))] == ["ES", None, "JP", "CL", "KE"]
    last = [("pin-5", "far", "FJ"), ("pin-end", "found", "PT")]
    assert pins(guest.guess("Fiji", URL)) == pins(guest.get(URL))[-2:] == last


def test_a_guess_costs_three_queries_and_a_small_reply(guest, django_assert_num_queries):
    guest.play("Spain", "France", url=URL)
    action, fields = guest.form(URL)
    with django_assert_num_queries(3):
        reply = guest.send(action, fields | {"guess": "Central African Republic"})
    assert pins(reply)
    assert len(reply.content) < 1000


def test_each_shape_is_on_the_map_around_its_countrys_centre():
    drawn = ElementTree.parse(finders.find("img/world.svg")).find("*[@id='land']")
    paths = {path.get("id"): path.get("d") for path in drawn}
    countries = [country for country in atlas() if country["shape"]]
    assert {country["shape"] for country in countries} == set(paths)
    for country in countries:
        centre = globe.on_map((float(country["latitude"]), float(country["longitude"])))
        for middle, extent in zip(centre, extents(paths[country["shape"]]), strict=True):
            assert min(extent) - 8 <= middle <= max(extent) + 8, country["name"]


def extents(path):
    """Every x, and every y, of a path of rings in relative steps."""
    across, down = [], []
    for ring in path.strip("Mz").split("zM"):
        numbers = [int(each) for each in ring.replace("l", " ").replace("-", " -").split()]
        across += accumulate(numbers[::2])
        down += accumulate(numbers[1::2])
    return across, down


def test_an_admins_own_places_get_a_dot_and_keep_their_names():
    states = WordList.objects.create(slug="states", name="States", language="countries")
    for name, latitude, longitude in [("Georgia", 33, -83.5), ("New Mexico", 34, -106)]:
        Word.objects.create(word_list=states, text=name, latitude=latitude, longitude=longitude)
    edition = Edition.objects.create(
        slug="states", name="States", mode="places", word_list=states, first_date=TODAY
    )
    schedule.pin(edition, TODAY, ["New Mexico"])
    player = reader("fr")
    reply = player.guess("georgia", "/play/states/")
    assert (text(reply, "b"), pins(reply)) == ("Georgia", [("pin-0", "midway", None)])
    dot = parse(reply).select_one("#pin-0 circle")
    assert (int(dot["cx"]), int(dot["cy"])) == globe.on_map((33, -83.5))
    assert player.guess("Nouveau-Mexique", "/play/states/").status_code == 422
    assert parse(player.guess("new mex", "/play/states/")).select("#result")


def test_a_country_that_an_admin_removes_is_not_taken_for_another(guest):
    Word.objects.filter(key="niger").delete()
    Word.objects.filter(key="netherlands").update(role="blocked")
    for typed in ["Niger", "Pays-Bas"]:
        assert reader("fr").guess(typed, URL).status_code == 422


def test_an_answer_that_leaves_the_list_still_wins_by_any_of_its_names():
    player = reader("ja")
    player.guess("スペイン", URL)
    Word.objects.filter(key__in=["portugal", "spain"]).delete()
    cache.clear_all()
    assert text(player.guess("ポルトガル", URL), "#answer") == "ポルトガル"
    assert [pin[2] for pin in pins(player.get(URL))] == ["ES", "PT", "PT"]


def test_a_renamed_country_keeps_its_translations_and_its_shape(guest):
    word = Word.objects.get(text="Netherlands")
    word.text = "The Low Countries"
    editing.save(word)
    reply = guest.guess("Pays-Bas", URL)
    assert (text(reply, "b"), pins(reply)[0][2]) == ("The Low Countries", "NL")
