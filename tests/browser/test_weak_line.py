"""Lost replies, second tabs and second browsers, as a phone meets them."""

import pytest

from accounts.models import Player, User
from games.models import Game
from tests.browser.line import nothing

PASSWORD = "sunrise over quay"


def fill_sign_up(tab):
    tab.goto("/accounts/signup/")
    tab.locator("[name=username]").fill("ada")
    for name in ["password1", "password2"]:
        tab.locator(f"[name={name}]").fill(PASSWORD)


@pytest.fixture
def member(tab):
    tab.play("crane")
    fill_sign_up(tab)
    tab.get_by_role("button", name="Create the account").click()
    tab.wait_for_url("/")
    return tab


@pytest.mark.parametrize("scripts", [True, False])
def test_a_sign_up_whose_reply_was_lost_ends_signed_in_when_sent_again(
    device, puzzle, line, scripts
):
    phone = device(java_script_enabled=scripts)
    phone.request.post("/checkword", data={"word": "cynic"})
    fill_sign_up(phone)
    button = phone.get_by_role("button", name="Create the account")
    with line.losing_replies("/signup/", nothing), phone.expect_response("**/signup/"):
        button.click(no_wait_after=True)
    assert User.objects.exists()
    button.click()
    phone.wait_for_url("/")
    phone.goto("/accounts/")
    phone.expect("main").to_contain_text("Signed in as ada")
    phone.goto("/stats/")
    phone.expect("[data-stat=streak]").to_have_text("1")


def test_a_tab_signed_out_by_another_plays_nothing_and_offers_sign_in(member, line):
    with line.down("stamp="):
        member.get_by_role("button", name="Settings").click()
        member.expect("#settings-form").to_be_visible()
        other = member.sibling("/accounts/logout/")
        other.get_by_role("button", name="Sign out").click()
        other.wait_for_url("/")
        member.get_by_label("Dark").click()
        member.expect("#settings-note").to_contain_text("signed in or out")
        member.get_by_role("button", name="Close").click()
        member.locator("#guess").focus()
        member.enter("cecum")
        member.expect("#status").to_have_text("You are signed out")
    member.get_by_role("link", name="Sign in").click()
    member.wait_for_url("**/login/**")
    assert (Player.objects.get().theme, Game.objects.get().turn_count) == ("auto", 1)


def test_a_guest_goes_on_in_another_app_by_the_short_code(tab, device):
    tab.play("crane")
    tab.goto("/accounts/")
    tab.get_by_role("link", name="Continue on another device").click()
    tab.get_by_role("button", name="Get the link").click()
    code = tab.inner_text("#code")
    assert (tab.violations(), tab.overflows()["x"]) == ([], False)

    app = device()
    app.goto("/leagues/unknown/")
    assert app.violations() == []
    app.goto("/transfer/")
    app.get_by_label("Code", exact=True).fill(code.lower())
    app.get_by_role("button", name="Continue").click()
    app.expect("h1").to_have_text("Continue here?")
    assert app.violations() == []
    app.get_by_role("button", name="Bring my games here").click()
    app.expect_row(0, "crane")
    assert Player.objects.count() == 1
