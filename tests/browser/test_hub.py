"""The games page: calm, and always in the player's own day."""

import pytest

from tests.browser.test_helper import open_helper

COME_BACK = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
CLIPPED = """() => [...document.querySelectorAll("main *")]
  .filter((each) => !each.closest(".unseen, svg") && each.checkVisibility())
  .filter((each) => each.getBoundingClientRect().right > innerWidth ||
    each.clientWidth && each.scrollWidth > each.clientWidth + 1 && !each.matches("input"))
  .map((each) => each.outerHTML.slice(0, 80))"""


def loads_of(tab):
    loads = []
    tab.on("request", lambda sent: sent.is_navigation_request() and loads.append(sent.url))
    return loads


@pytest.mark.parametrize("scripted", [True, False])
def test_a_card_is_one_tap_and_one_menu_has_the_rest(device, editions, scripted):
    tab = device(java_script_enabled=scripted)
    for name in ["Practice", "Archive", "Statistics"]:
        tab.goto("/play/")
        tab.expect("main a:visible:not(#together)").to_have_count(len(editions))
        tab.click("#menu summary")
        tab.get_by_role("group", name="Duo", exact=True).get_by_role("link", name=name).click()
        tab.wait_for_url("**/stats/duo/" if name == "Statistics" else f"**/duo/{name.lower()}/")


def test_a_newcomer_sees_their_own_date_and_is_told_of_a_choice(device, editions):
    tab = device(timezone_id="Pacific/Kiritimati")
    tab.goto("/play/")
    tab.expect(".day time").to_have_text("June 11")
    tab.click("#first summary")
    tab.select_option("#home", "duo")
    loads = loads_of(tab)
    tab.get_by_role("button", name="Save").click()
    tab.expect(".notice").to_have_text("Duo will now open first.")
    assert loads[-1].endswith("/play/?tz=Pacific%2FKiritimati")


def test_a_page_left_open_moves_on_at_midnight_once_it_has_a_connection(device, puzzle, clock):
    puzzle.edition.is_listed = True
    puzzle.edition.save()
    tab = device()
    tab.clock.install()  # months away from the server's
    tab.begin().play("cynic")
    tab.goto("/play/")
    loads = loads_of(tab)
    tab.clock.fast_forward("11:00:00")
    tab.context.set_offline(True)
    clock("2026-06-11 00:01")
    tab.clock.fast_forward("01:01:00")
    tab.expect(".badge").to_have_text("Won 1/6")
    assert loads == []
    tab.context.set_offline(False)
    tab.clock.fast_forward("00:11")
    tab.expect(".day time").to_have_text("June 11")
    tab.expect(".badge").to_have_text("Play")


def test_a_page_that_back_brings_out_of_memory_catches_up(device, editions):
    tab = device()
    tab.goto("/play/")
    tab.sibling().begin().play("cynic")
    tab.evaluate(COME_BACK)
    tab.expect(".card[href='/'] .badge").to_have_text("Won 1/6")


def test_nothing_is_lost_at_twice_the_text_size(device, editions):
    tab = device(locale="fr").begin("/play/duo/")
    tab.play("crane")
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    tab.goto("/play/")
    assert tab.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    for summary in tab.locator("main summary").all():
        summary.click()
    assert (tab.evaluate(CLIPPED), tab.violations()) == ([], [])
    for query in ["?edition=duo&game=2026-06-10", "?edition=long&demo="]:
        open_helper(tab, query)
        assert (tab.evaluate(CLIPPED), tab.violations()) == ([], [])
    tab.goto("/play/duo/archive/")
    assert (tab.evaluate(CLIPPED), tab.violations()) == ([], [])
