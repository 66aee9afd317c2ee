import re

import pytest
from django.conf import settings

from games.models import Challenge, Puzzle, Word
from tests.leagues.test_leagues import Club
from tests.lists import MISSES
from tests.pasts import give_past
from tests.visitor import Visitor

LONG = "a person who believes that people are only ever moved by what they stand to gain, and "
LONG += "who doubts every kind act"
SHORT_PHONE = {"width": 375, "height": 553}
LANGUAGES = [code for code, _ in settings.LANGUAGES]
TAPS = "#ending :is(a[href], button, input, summary):visible"
UNSEEN = """() => [...document.querySelectorAll("#ending, #ending *")].filter((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const isOutside = top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
    const scrolls = getComputedStyle(element).overflowY === "auto";
    return isOutside || (scrolls && element.scrollHeight > element.clientHeight);
}).map((element) => element.cloneNode().outerHTML)"""


@pytest.fixture(autouse=True)
def meanings(classic):
    Word.objects.update(definition=LONG)


def places(tab):
    return [each.bounding_box() for each in tab.locator(f"#ending, {TAPS}").all()]


def is_on_top(tab, selector):
    """Whether a tap at its middle would reach it, with no scrolling."""
    return tab.locator(selector).evaluate("""(element) => {
        const box = element.getBoundingClientRect();
        const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return box.top >= 0 && box.bottom <= innerHeight && element.contains(hit);
    }""")


def player_with(classic, days):
    visitor = Visitor()
    visitor.post("/help/")
    give_past(visitor.player_id, classic, days)
    return visitor


def open_as(tab, visitor, site, language, path="/"):
    """Open the page with the visitor's session, in this language."""
    cookies = {name: cookie.value for name, cookie in visitor.cookies.items()}
    cookies[settings.LANGUAGE_COOKIE_NAME] = language
    tab.context.add_cookies([{"name": k, "value": v, "url": site} for k, v in cookies.items()])
    tab.goto(path)
    tab.expect("html").to_have_attribute("lang", re.compile(language, re.IGNORECASE))


def assert_calm(tab):
    tab.expect("#ending[open] [name=share]").to_be_visible()
    assert tab.evaluate(UNSEEN) == []
    assert tab.locator(TAPS).count() <= 6


@pytest.mark.parametrize(
    ("days", "words", "shown"),
    [
        ("", ["crane", "cynic"], "#new-badge"),
        ("3454345" * 4 + "4.", ["crane", "cynic"], "#lead"),  # a milestone, and a freeze used
        ("4444", MISSES, "#lead"),
        ("4", ["crane", "cynic"], "#league"),
    ],
    ids=["first win", "milestone", "loss", "league"],
)
def test_the_result_fits_a_short_phone_in_every_language(
    device, live_server, classic, editions, days, words, shown
):
    player = player_with(classic, days)
    if shown == "#league":
        club = Club(name="The Thursday Night Crossword Club")
        club.join("Bo", player)
        club.owner.play("cynic")
    player.play(*words)
    tab = device(viewport=SHORT_PHONE)
    for language in LANGUAGES:
        open_as(tab, player, live_server.url, language)
        tab.expect(shown).to_be_visible()
        assert_calm(tab)
        tab.expect("#result [src]").to_have_count(0)  # so nothing arrives late
        if language in ("en", "he"):  # axe is slow, so once in each direction
            assert tab.violations() == []


def test_skill_and_luck_arrive_late_and_move_nothing(device, live_server, classic, editions, line):
    for words in (MISSES, MISSES, ["cynic"]):
        Visitor().play(*words)
    player = player_with(classic, "1234x12")
    tab = device(viewport=SHORT_PHONE)
    for language in LANGUAGES:
        with line.holding("/result/"):
            open_as(tab, player, live_server.url, language)
            if language == "en":
                tab.play("crane", "cynic")
                tab.expect("#review").to_have_text("See your skill and luck Better than 66% today")
            assert_calm(tab)
            before = places(tab)
        tab.expect("#review [data-figure]").to_have_count(2)
        assert places(tab) == before
    assert tab.violations() == []


def test_other_games_results_are_as_calm(device, live_server, editions, pin):
    Visitor().post("/challenges/new/", {"word": "cynic"})
    pin("knoll", "2026-06-01")
    player, tab = Visitor(), device(viewport=SHORT_PHONE)
    for url, words in {
        "/play/classic/2026-06-01/": ["knoll"],
        "/play/quad/": ["cynic", "mania", "crane", *MISSES],
        "/play/adversary/": ["shake", "knoll", "cynic"],
        Challenge.objects.get().get_absolute_url(): ["cynic"],
    }.items():
        player.play(*words, url=url)
        open_as(tab, player, live_server.url, "fr", path=url)
        assert_calm(tab)
        assert tab.violations() == []


def test_the_longest_note_and_a_link_fit_a_short_phone(device, live_server, editions):
    Puzzle.objects.update(note=(LONG * 3)[:300], link="https://www.example.com/a")
    tab = device(viewport=SHORT_PHONE)
    for url, words in {"/": ["cynic"], "/play/quad/": ["cynic", "mania", "crane", *MISSES]}.items():
        player = player_with(editions["classic"], "")
        player.play(*words, url=url)
        for language in ["fr", "ja"]:
            open_as(tab, player, live_server.url, language, path=url)
            tab.expect("#day-link").to_be_visible()
            assert_calm(tab)
    assert tab.violations() == []


def test_a_short_note_leaves_room_for_the_chart(device, live_server, editions):
    Puzzle.objects.update(note=(LONG * 2)[:120], link="https://www.example.com/a")
    player, tab = player_with(editions["classic"], ""), device()
    player.play("cynic")
    open_as(tab, player, live_server.url, "fr")
    tab.expect("#result .bars").to_be_visible()
    assert_calm(tab)


def test_share_and_the_next_step_stay_in_view_in_the_fullest_panel(device, editions):
    tab = device(color_scheme="dark").begin("/play/quad/")
    tab.play("cynic", "mania", "crane", *MISSES)
    tab.get_by_text("What they mean").click()
    tab.expect("#definition p:visible").to_have_count(4)
    assert tab.violations() == []
    for width, height in [(360, 640), (375, 553), (640, 320)]:
        tab.set_viewport_size({"width": width, "height": height})
        assert is_on_top(tab, "[name=share]")
        assert is_on_top(tab, "#next-step")


def test_the_line_leads_to_the_review_if_skill_and_luck_never_come(device, classic, line):
    tab = device().begin("/play/classic/practice/")
    tab.play("crane")
    with line.down("/result/"), tab.expect_event("requestfailed"):
        tab.get_by_text("Give up").click()
        tab.get_by_role("button", name="Show the answer").click()
    tab.get_by_role("link", name="See your skill and luck").click()
    tab.expect("[data-overall=skill]").to_be_visible()


@pytest.mark.parametrize("lost", ["css/result.", "js/clipboard."])
def test_the_panel_waits_for_files_that_were_lost_on_the_way(tab, line, lost):
    with line.erring(lost):
        with tab.expect_response(f"**/{lost}*"):
            tab.play("cynic")
        tab.expect("#result").to_be_hidden()
    tab.expect("#result").to_be_visible()
    tab.expect("#share-text").to_be_hidden()
    tab.get_by_role("button", name="Share").click()
    tab.expect("soldle-share p").not_to_be_empty()


def test_a_closed_result_leaves_a_way_back_and_a_way_on(device, classic):
    tab = device().begin("/play/classic/practice/")
    tab.get_by_text("Give up").click()
    tab.get_by_role("button", name="Show the answer").click()
    tab.get_by_role("button", name="Close").click()
    assert (tab.violations(), tab.overflows()) == ([], {"x": False, "y": False})
    tab.get_by_role("button", name="Your result").click()
    tab.expect("#result").to_be_visible()
    tab.keyboard.press("Escape")
    tab.get_by_role("link", name="Play again").click()
    tab.expect("soldle-keyboard").to_be_visible()


def test_the_statistics_icon_leads_to_them_after_a_game_too(tab):
    tab.play("cynic")
    tab.get_by_role("button", name="Close").click()
    tab.get_by_role("button", name="Statistics").click()
    tab.get_by_role("link", name="Practice").click()
    tab.expect("#give-up").to_be_visible()


def test_a_hebrew_reviews_heading_reads_in_order(device, language):
    url = language("he", "שולחן")
    tab = device(locale="he").begin(url)
    tab.locator("#guess").fill("שולחן")
    tab.keyboard.press("Enter")
    tab.locator("#review").click()
    title, score = (tab.locator(each).bounding_box() for each in [".game a", ".game b"])
    assert score["x"] + score["width"] < title["x"]
