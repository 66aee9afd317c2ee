"""Whom single sign-on admits, and what a provider's word is good for."""

import pytest
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ImproperlyConfigured

from accounts import recovery
from accounts.models import User
from soldle import environment
from tests.accounts.member import NEW_PASSWORD, problems
from tests.accounts.provider import Traveller
from tests.visitor import parse

AT_HILL = {"email": "bo@Hill.example", "email_verified": True}
DELETE, SET_PASSWORD = "/stats/delete/", "/accounts/password/set/"
PASSWORDS = dict.fromkeys(["password1", "password2"], NEW_PASSWORD)


@pytest.fixture
def at_google(grace, provider):
    provider.imitate_google()
    grace.sign_on()
    return grace


def test_domains_are_read_as_people_write_them(monkeypatch):
    monkeypatch.setenv("DOMAINS", "Hill.example, @pupils.hill.example,")
    assert environment.domains("DOMAINS") == ["hill.example", "pupils.hill.example"]


@pytest.mark.parametrize("value", [",", "*.hill.example", "a.example b.example", "a@b.example"])
def test_a_mistyped_limit_is_refused_and_never_taken_for_none(monkeypatch, value):
    monkeypatch.setenv("DOMAINS", value)
    with pytest.raises(ImproperlyConfigured, match="DOMAINS takes whole domains"):
        environment.domains("DOMAINS")


@pytest.mark.parametrize(
    ("is_google", "claims", "gets_in"),
    [
        (True, AT_HILL | {"hd": "hill.example"}, True),
        (True, AT_HILL | {"hd": "other.example"}, False),
        (True, AT_HILL, False),  # a personal account, made with the school's address
        (False, AT_HILL, True),
        (False, AT_HILL | {"email_verified": False}, False),
        (False, AT_HILL | {"email": "bo@uphill.example"}, False),
        (False, AT_HILL | {"email": "hill.example"}, False),
        (False, {"email": "bo@hill.example", "xms_edov": True}, True),
    ],
)
def test_only_a_proved_domain_gets_in(grace, provider, settings, is_google, claims, gets_in):
    settings.SOLDLE_OIDC_DOMAINS = ["hill.example"]
    if is_google:
        provider.imitate_google()
    provider.knows("s2", **claims)
    assert ("not allowed here" in problems(grace.sign_on("s2"))) is not gets_in
    assert User.objects.exists() is gets_in


def test_google_is_asked_to_list_the_accounts_when_not_all_get_in(grace, provider, settings):
    provider.imitate_google()
    assert "prompt" not in grace.set_out()
    settings.SOLDLE_OIDC_DOMAINS = ["hill.example"]
    assert "prompt=select_account" in grace.set_out()


def test_an_outsider_cannot_be_connected(grace, settings):
    settings.SOLDLE_OIDC_DOMAINS = ["hill.example"]
    grace.sign_up()
    grace.confirm_access()
    assert "not allowed here" in problems(grace.sign_on(page="/accounts/sso/", connect=""))
    assert not SocialAccount.objects.exists()


def test_an_outsider_from_before_the_limit_can_only_delete_their_data(grace, settings, clock):
    grace.sign_on()
    clock("2026-06-10 15:00")
    settings.SOLDLE_OIDC_DOMAINS = ["hill.example"]
    assert "not allowed here" in problems(Traveller().sign_on())
    assert "cannot confirm" in problems(grace.sign_on(page=grace.get(SET_PASSWORD)["Location"]))
    grace.sign_on(page=grace.post(DELETE, {"confirm": "on"})["Location"])
    assert not User.objects.exists()


def test_without_auth_time_the_next_person_cannot_set_a_password(at_google):
    page = at_google.post(SET_PASSWORD, PASSWORDS)["Location"]
    assert "cannot confirm" in problems(at_google.sign_on(page=page))
    assert not User.objects.get().has_usable_password()


def test_without_auth_time_an_account_can_be_deleted_and_nothing_else(at_google):
    at_google.sign_on(page=at_google.get(DELETE)["Location"])
    assert at_google.get(DELETE).status_code == 200
    for page in [SET_PASSWORD, "/accounts/email/", "/accounts/2fa/webauthn/add/"]:
        asked = at_google.post(page, PASSWORDS | {"email": "next@example.org"}, follow=True)
        assert asked.request["PATH_INFO"] == "/accounts/sso/confirm/"
    at_google.post(DELETE, {"confirm": "on"})
    assert not User.objects.exists()


def test_a_reset_link_gives_a_password_which_deletion_then_needs(at_google):
    at_google.reset_password(recovery.reset_path(User.objects.get()))
    assert User.objects.get().check_password(NEW_PASSWORD)
    laptop = Traveller()
    laptop.sign_on()
    assert "cannot confirm" in problems(
        laptop.sign_on(page=f"/accounts/sso/confirm/?next={DELETE}")
    )
    laptop.post(DELETE, {"confirm": "on"})
    assert User.objects.exists()


def test_an_old_auth_time_confirms_nothing(grace, provider, clock):
    grace.sign_on()
    provider.knows("s1", auth_time=1_000_000_000)
    clock("2026-06-10 15:00")
    assert "did not ask" in problems(grace.sign_on(page=grace.get(SET_PASSWORD)["Location"]))


@pytest.mark.parametrize(
    ("members_only", "domains", "warns"),
    [(True, [], True), (True, ["hill.example"], False), (False, [], False)],
)
def test_the_sites_page_warns_of_a_provider_with_no_limit(
    grace, settings, set_site, members_only, domains, warns
):
    settings.SOLDLE_OIDC_DOMAINS = domains
    set_site(members_only=members_only, signups="closed")
    grace.force_login(User.objects.create_superuser("head"))
    assert bool(parse(grace.get("/admin/site/")).select("#no-domains")) is warns
