import pytest

from accounts.models import User


@pytest.fixture
def stalled(live_server):
    """Forms that get no page in reply, so that the browser stays put. Lists their bodies."""
    server, bodies = live_server.thread.httpd, []
    site = server.get_app()

    def answer(environ, start_response):
        if environ["REQUEST_METHOD"] != "POST":
            return site(environ, start_response)
        bodies.append(environ["wsgi.input"].read().decode())
        start_response("204 No Content", [])
        return []

    server.set_app(answer)
    yield bodies
    server.set_app(site)


def press(tab, button):
    with tab.expect_response(lambda response: response.request.method == "POST"):
        button.click()


@pytest.mark.parametrize(
    ("motion", "animation"), [("reduce", "none"), ("no-preference", "working")]
)
def test_a_button_shows_that_it_is_working_until_the_page_comes_back(
    device, stalled, motion, animation
):
    tab = device(reduced_motion=motion)
    tab.goto("/accounts/login/")
    tab.fill("[name=login]", "ada")
    tab.fill("[name=password]", "a password")
    press(tab, tab.get_by_role("button", name="Sign in", exact=True))
    tab.expect("[data-working]").to_have_accessible_name("Sign in")
    tab.expect("[data-working]").not_to_have_css("background-image", "none")
    tab.expect("[data-working]").to_have_css("animation-name", animation)
    tab.expect("[data-working] + [role=status]").to_have_text("Working…")
    assert tab.violations() == []
    tab.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert tab.locator("[data-working], .working-note").count() == 0


def test_an_admins_working_button_can_be_pressed_again_and_keeps_its_name(device, client, stalled):
    client.force_login(User.objects.create_superuser("root"))
    tab = device(session_of=client)
    tab.goto("/admin/auth/group/add/")
    for _ in range(2):
        press(tab, tab.locator("[name=_continue]"))
        tab.expect("[name=_continue]").not_to_have_css("background-image", "none")
    assert ["_continue=" in body for body in stalled] == [True, True]


def test_a_form_that_a_script_answers_shows_no_working(device, classic):
    tab = device()
    tab.goto("/helper/")
    tab.expect("#helper[data-ready]").to_be_visible()
    tab.get_by_role("button", name="Example").click()
    assert tab.locator("[data-working]").count() == 0
