"""A site of one's own, entered through a real OpenID Connect provider."""

import pytest

from accounts.models import User
from tests.accounts.provider import running_provider


@pytest.fixture
def provider(settings, live_server):
    with running_provider() as provider:
        provider.knows("s1", preferred_username="grace")
        yield provider.serve(settings, live_server.url)


def press_sign_on(tab):
    tab.get_by_role("button", name="Continue with Hill School").click()
    tab.expect("h1").to_have_text("Authorize Client")


def authorize(tab):
    tab.get_by_placeholder("sub").fill("s1")
    tab.get_by_role("button", name="Authorize").click()


def test_a_fresh_site_becomes_a_named_one_for_members_who_use_single_sign_on(provider, tab, device):
    tab.play("geese")
    User.objects.create_superuser("head", password="correct horse")
    head = device()
    head.goto("/admin/site/")
    head.locator("[name=login]").fill("head")
    head.locator("[name=password]").fill("correct horse")
    head.keyboard.press("Enter")
    head.expect("#single-sign-on").to_contain_text("only to accounts with a password")
    head.locator("[name=name]").fill("Hill <Words>")
    head.locator("[name=signups]").select_option("closed")
    head.locator("[name=members_only]").check()
    head.get_by_role("button", name="Save", exact=True).click()
    head.expect(".messagelist .success").to_contain_text("Saved")
    head.expect("#no-domains").to_contain_text("SOLDLE_OIDC_DOMAINS")

    tab.goto("/play/classic/")
    assert tab.title() == "Sign in · Hill <Words>"
    tab.expect("#guest-summary").to_contain_text("1 game in progress")
    tab.expect("#sso").to_be_in_viewport(ratio=1)
    assert tab.violations() == []
    press_sign_on(tab)
    authorize(tab)
    tab.wait_for_url("/play/classic/")
    tab.expect_row(0, "geese")
    tab.play("cynic")
    assert User.objects.get(username="grace").player.games.get().finished_at


@pytest.mark.parametrize("has_scripts", [True, False])
def test_back_and_cancelling_lead_to_the_sign_in_page(provider, puzzle, device, has_scripts):
    tab = device(java_script_enabled=has_scripts)
    tab.goto("/accounts/login/?next=/accounts/")
    press_sign_on(tab)
    tab.go_back()
    press_sign_on(tab)
    tab.get_by_role("button", name="Deny").click()
    tab.expect(".notice.error").to_contain_text("Sign-in was cancelled")
    press_sign_on(tab)
    authorize(tab)
    tab.expect("main > p > b").to_have_text("grace")


def test_a_guests_enter_sends_the_password_and_not_single_sign_on(provider, tab):
    tab.play("geese")
    User.objects.create_user("ada", password="correct horse")
    tab.goto("/accounts/login/?next=/accounts/")
    tab.locator("[name=login]").fill("ada")
    tab.locator("[name=password]").fill("correct horse")
    tab.keyboard.press("Enter")
    tab.expect("main > p > b").to_have_text("ada")
