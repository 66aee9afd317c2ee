"""A league's page as it keeps itself up to date."""

from urllib.parse import urlsplit

import pytest

from games import leagues
from games.models import Member, Reaction
from tests.browser.test_friends import join, start_league
from tests.visitor import Visitor


def finish(invite, nickname, *words):
    visitor = Visitor()
    visitor.post(urlsplit(invite).path, {"nickname": nickname})
    visitor.play(*words)


@pytest.fixture
def invite(device, puzzle):
    invite = start_league(device(), "Ada")
    finish(invite, "Bo", "crane", "cynic")
    return invite


def test_a_refresh_leaves_the_reader_where_they_were_and_ends_when_they_are_removed(device, invite):
    tab = device()
    join(tab, invite, "Cy")
    tab.locator("#race-days").click()
    fire = tab.get_by_role("button", name="On fire")
    fire.click()
    tab.expect("[aria-pressed=true]").to_have_text("🔥 1")
    tab.evaluate("() => { window.focused = document.activeElement; }")

    finish(invite, "Di", "cynic")
    tab.look_again()
    tab.expect("#games bdi").to_have_text(["Di", "Bo"])
    tab.expect("#race-table").to_have_attribute("open", "")
    assert tab.evaluate("() => focused === document.activeElement && focused.name") == "reaction"
    assert "cynic" not in tab.content()
    assert (tab.violations(), tab.overflows()["x"]) == ([], False)

    with tab.expect_response(lambda reply: reply.status == 204):
        tab.look_again()
    tab.expect("#unsent").to_be_hidden()
    tab.context.set_offline(True)
    tab.keyboard.press("Enter")
    tab.expect("#unsent").to_contain_text("may not have been saved")
    tab.context.set_offline(False)
    tab.expect_no_request()

    leagues.expel(Member.objects.get(nickname="Cy"), keep_link=True)
    tab.look_again()
    tab.expect("h1").to_have_text("You are not in this league")


def test_on_a_slow_line_one_reaction_does_not_cancel_another(device, invite):
    finish(invite, "Di", "cynic")
    tab, held = device(), []
    join(tab, invite, "Cy")
    tab.route("**/react/", lambda route: held.append(route))
    for button in tab.get_by_role("button", name="On fire").all():
        with tab.expect_request("**/react/"):
            button.click()
    tab.expect(".htmx-request").to_have_count(2)
    for count, route in enumerate(held, 1):
        route.continue_()
        tab.expect("[aria-pressed=true]").to_have_count(count)
    assert Reaction.objects.count() == 2


def test_a_reaction_needs_no_script(device, invite):
    tab = device(java_script_enabled=False)
    join(tab, invite, "Cy")
    tab.get_by_role("button", name="Well played").click()
    tab.expect("[aria-pressed=true]").to_have_text("👏 1")
    tab.get_by_role("button", name="Well played").click()
    tab.expect("[aria-pressed=true]").to_have_count(0)
    assert not Reaction.objects.exists()
