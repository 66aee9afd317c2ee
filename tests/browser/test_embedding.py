"""The site is on localhost. A page on 127.0.0.1 is another site; one on another port is not."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.site.embed_code import iframe
from tests.browser.tab import Tab


@pytest.fixture
def embed(host_page, live_server, puzzle):
    """Opens a page on this host that frames today's game."""
    return lambda host, **options: host_page.open(
        iframe(f"{live_server.url}/", "Game"), host, **options
    )


@pytest.fixture(params=["https", "plain http"])
def says_where(request, live_server):
    """Whether Sec-Fetch headers arrive. Over plain http, only localhost gets them."""
    server = live_server.thread.httpd
    site = server.get_app()

    def without_them(environ, respond):
        return site({key: environ[key] for key in environ if "SEC_FETCH" not in key}, respond)

    server.set_app(site if request.param == "https" else without_them)
    yield request.param == "https"
    server.set_app(site)


def opened_by(tab, link):
    with tab.context.expect_page() as opened:
        link.click()
    return Tab(opened.value)


def test_a_reader_wins_in_another_sites_page_across_a_reload(host_page, admin_client, puzzle):
    paper = host_page.open(host_page.code_for(puzzle.edition, admin_client))
    paper.tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    paper.begin().play("geese")
    paper.tab.reload()
    paper.expect("#r0-0").to_have_text("geese")
    paper.play("cynic")
    paper.expect("#ending #answer").to_have_text("cynic")
    paper.tab.reload()
    paper.frame.locator("[name=share]").click()
    paper.expect("soldle-share [role=status]").to_contain_text("Copied")
    assert "2/6" in paper.tab.evaluate("navigator.clipboard.readText()")
    paper.expect("#next-step:visible, .bar nav > a:visible").to_have_count(0)

    paper.frame.locator("#result footer > a").click()
    paper.frame.locator("#back-to-game").click()
    paper.expect("#ending #answer").to_have_text("cynic")
    assert paper.tab.frames[1].url.endswith(puzzle.edition.get_absolute_url())
    assert paper.tab.frames[1].evaluate("navigator.serviceWorker.controller") is None

    own = paper.tab.sibling("/")
    own.expect("#turn").to_have_value("0")
    assert Game.objects.get().outcome == "won"


def test_a_frame_that_may_not_copy_shows_the_grid_to_select(host_page, live_server, puzzle):
    paper = host_page.open(f"<iframe src='{live_server.url}/' width=340 height=560></iframe>")
    paper.begin().play("cynic")
    paper.frame.locator("[name=share]").click()
    paper.expect("soldle-share pre.shown").to_be_in_viewport()
    paper.expect("soldle-share [role=status]").not_to_contain_text("Copied")


def test_another_sites_frame_plays_without_a_script(embed):
    _, frame = embed("127.0.0.1", java_script_enabled=False)
    frame.locator("#guess").fill("geese")
    frame.locator("#guess").press("Enter")
    expect(frame.locator("#r0-0")).to_have_text("geese")


def test_a_frame_far_down_a_page_takes_neither_the_scroll_nor_the_focus(
    host_page, live_server, puzzle
):
    article = f"<p style='height: 900px'>News</p>{iframe(f'{live_server.url}/', 'Game')}"
    paper = host_page.open(article)
    paper.tab.wait_for_load_state("networkidle")  # a look inside would count as the reader's tap
    paper.tab.wait_for_function("document.activeElement === document.body")
    assert paper.tab.evaluate("scrollY") == 0
    paper.expect("#help").to_be_visible()


def test_a_page_that_was_not_allowed_shows_no_game(embed, set_site):
    tab, frame = embed("127.0.0.1")
    expect(frame.locator("soldle-game")).to_be_attached()
    set_site(frame_origins=["https://paper.example"])
    other = tab.context.browser.new_page()  # whose refusal is no error of the test's
    with other.expect_console_message(lambda line: "frame-ancestors" in line.text):
        other.goto(tab.url)
    expect(other.frame_locator("iframe").locator("soldle-game")).to_have_count(0)
    other.close()


@pytest.mark.parametrize("has_script", [True, False])
def test_a_frame_that_gets_no_cookies_says_so_and_offers_a_tab(
    embed, says_where, live_server, has_script, monkeypatch
):
    # Chromium refuses this prefix on a cookie that scripts can read, as some refuse any in a frame.
    monkeypatch.setattr("games.site.frame_cookies.PREFIX", "__Http-")
    tab, frame = embed("127.0.0.1", java_script_enabled=has_script)
    if not has_script:
        frame.locator("#guess").fill("geese")
        frame.locator("#guess").press("Enter")
        expect(frame.locator("main")).to_contain_text("was not saved")
    expect(frame.locator("main")).to_contain_text("needs cookies")
    own = opened_by(tab, frame.locator("#open-in-tab"))
    own.expect("#guess-form").to_be_attached()
    assert own.url == f"{live_server.url}/"


def test_a_frame_on_the_same_site_shares_the_tabs_game_and_opens_the_account_in_a_tab(embed):
    tab, frame = embed("localhost")
    with tab.expect_response("**/help/"):
        frame.locator("#help-form button").click()
    tab.enter("geese")
    expect(frame.locator("#turn")).to_have_value("1")
    tab.sibling("/").expect_row(0, "geese")
    opened_by(tab, frame.get_by_label("Account")).expect("h1").to_have_text("Keep your streak")


def test_one_edition_is_compact_in_a_frame_on_the_same_site(host_page, admin_client, puzzle):
    paper = host_page.open(host_page.code_for(puzzle.edition, admin_client), "localhost")
    paper.begin().play("cynic")
    paper.expect("#ending #answer").to_have_text("cynic")
    paper.expect("#next-step:visible, .bar nav > a:visible").to_have_count(0)
    paper.tab.sibling("/").expect("#next-step").to_be_visible()


def test_a_frame_whose_player_must_sign_in_offers_a_tab(embed, says_where, set_site):
    tab, frame = embed("localhost")
    with tab.expect_response("**/help/"):
        frame.locator("#help-form button").click()
    tab.frames[1].evaluate("navigator.serviceWorker.ready.then(() => true)")
    set_site(members_only=True)
    tab.enter("geese")
    expect(frame.locator("main")).to_contain_text("is for members")
    tab.reload()
    opened_by(tab, frame.locator("#open-in-tab")).expect("h1").to_have_text("Sign in")


def test_a_game_under_way_leads_to_sign_in_once_the_site_is_for_members(tab, set_site):
    tab.play("geese")
    set_site(members_only=True)
    tab.enter("cynic")
    tab.expect("#members-only").to_contain_text("are saved")
    assert tab.url.endswith("/accounts/login/?next=%2F")
    assert tab.violations() == []
