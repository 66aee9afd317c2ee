"""Single sign-on, against a real provider."""

import base64
import hashlib
from urllib.parse import parse_qsl, urlsplit

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from werkzeug import Request, Response

from accounts.models import User
from accounts.sso.provider import discover
from games.models import Site
from soldle import environment
from tests.accounts.member import NEW_PASSWORD, PASSWORD, problems
from tests.accounts.provider import DISCOVERY, TOKEN, Traveller
from tests.visitor import board, parse
from tools.ports import free_port

CONFIRM = "/accounts/sso/confirm/"


def ends_at(response):
    return response.redirect_chain[-1][0]


def query(address):
    return dict(parse_qsl(urlsplit(address).query))


def test_with_nothing_set_there_is_no_button_and_no_route(guest):
    assert not parse(guest.get("/accounts/login/")).select("#sso")
    assert not parse(guest.get("/privacy/")).select("[data-kept=SocialAccount]")
    for page in ["", "login/", "leave/", "callback/", "confirm/"]:
        assert guest.get(f"/accounts/sso/{page}").status_code == 404


@pytest.mark.parametrize("end", ["", "/", DISCOVERY, f"{DISCOVERY}/"])
def test_an_issuer_has_one_spelling(monkeypatch, end):
    monkeypatch.setenv("ISSUER", f"https://ID.example.org:443/realms/Staff{end}")
    assert environment.issuer("ISSUER") == "https://id.example.org/realms/Staff"


@pytest.mark.parametrize(
    "value", ["id.example", "http://id.example", "https://a:hunter2@id.example", "https://"]
)
def test_a_wrong_issuer_is_named_and_not_repeated(monkeypatch, value):
    monkeypatch.setenv("ISSUER", value)
    with pytest.raises(ImproperlyConfigured, match=r"^ISSUER must") as refusal:
        environment.issuer("ISSUER")
    assert "hunter2" not in str(refusal.value)


def test_half_of_the_settings_name_the_rest(monkeypatch):
    monkeypatch.setenv("TWO", "2")
    with pytest.raises(ImproperlyConfigured, match="TWO is set, so set ONE and THREE too"):
        environment.all_or_none("ONE", "TWO", "THREE")


@pytest.mark.parametrize("fields", [{}, {"not_mine": "on"}])
def test_the_guests_games_come_along_unless_disowned(grace, fields):
    grace.play("crane")
    assert ends_at(grace.sign_on(next="/stats/", **fields)) == "/stats/"
    assert grace.name == "grace"
    assert len(board(grace.get("/"))) == (0 if fields else 1)


def test_next_never_leads_off_the_site(grace):
    assert ends_at(grace.sign_on(next="https://elsewhere.example/")) == "/"


def test_the_subject_finds_the_account_and_no_token_or_claim_is_kept(grace, provider):
    grace.sign_on()
    provider.knows("s1", preferred_username="renamed", name="Grace Hopper")
    phone = Traveller()
    phone.sign_on()
    user, link = User.objects.get(), SocialAccount.objects.get()
    assert (phone.name, user.email, user.first_name) == ("grace", "grace@example.org", "")
    assert (link.provider, link.uid, link.extra_data) == (provider.url, "s1", {})
    assert not SocialToken.objects.exists()
    assert "eyJ" not in str(dict(phone.session))  # as every JWT starts


def test_the_code_is_exchanged_with_its_pkce_verifier(grace, provider):
    sent = {}

    def watch(environ, start_response):
        sent.update(Request(environ).form)
        return Response(status=400)(environ, start_response)

    provider.faults[TOKEN] = watch
    address = grace.set_out()
    grace.get(grace.answer(address, sub="s1"))
    digest = hashlib.sha256(sent["code_verifier"].encode()).digest()
    assert query(address)["code_challenge"] == base64.urlsafe_b64encode(digest).decode().strip("=")


@pytest.mark.parametrize("verified", [True, False])
@pytest.mark.parametrize("is_verified_here", [True, False])
def test_a_shared_name_and_address_give_a_new_account(ada, provider, verified, is_verified_here):
    User.objects.get().emailaddress_set.update(verified=is_verified_here)
    provider.knows("s2", preferred_username="ADA", email="ada@example.org", email_verified=verified)
    stranger = Traveller()
    stranger.sign_on("s2")
    user = SocialAccount.objects.get().user
    assert (stranger.name, user.email) == (user.username, "")
    assert user.username.startswith("ada")
    assert User.objects.count() == 2


@pytest.mark.parametrize(
    ("claims", "username"),
    [
        ({}, "player"),
        ({"preferred_username": 7, "name": "Zoë Brown", "email": []}, "zoe_brown"),
        ({"name": "נועה", "email": "noa@example.org"}, "noa"),
        ({"name": "a" * 5000, "email": "\0", "email_verified": True}, "a" * 100),
    ],
    ids=["none", "odd", "hebrew", "long"],
)
def test_any_claims_give_a_username_and_only_a_verified_address(grace, provider, claims, username):
    provider.knows("s" * 255, **claims)
    grace.sign_on("s" * 255)
    assert (grace.name, User.objects.get().email) == (username, "")


def test_a_family_safe_site_passes_over_a_rude_name(grace, provider):
    Site.objects.update_or_create(pk=1, defaults={"family_safe": True})
    provider.knows("s2", preferred_username="fuckface", name="Sam Hill")
    grace.sign_on("s2")
    assert grace.name == "sam_hill"


def test_the_same_subject_at_another_issuer_is_a_stranger(grace, settings):
    grace.sign_on()
    settings.SOLDLE_OIDC_URL = settings.SOLDLE_OIDC_URL.replace("127.0.0.1", "localhost")
    stranger = Traveller()
    stranger.sign_on()
    assert stranger.name not in (None, "grace")


def test_cancelling_keeps_the_guest_and_their_choices(grace):
    grace.play("crane")
    address = grace.set_out(next="/stats/", not_mine="on")
    response = grace.get(grace.answer(address, action="deny"), follow=True)
    assert problems(response).strip() == "Sign-in was cancelled, or Hill School refused it."
    assert parse(response).select("[name=next][value='/stats/']")
    assert parse(response).select("[name=not_mine][checked]")
    assert len(board(grace.get("/"))) == 1


def test_a_callback_works_once_and_only_in_its_own_browser(grace):
    callback, other = grace.answer(grace.set_out(), sub="s1"), Traveller()
    assert "expired" in problems(other.get(callback, follow=True))
    grace.get(callback)
    again = grace.get(callback, follow=True)
    assert (ends_at(again), problems(again), grace.name, other.name) == ("/", "", "grace", None)
    grace.post("/accounts/logout/")
    assert "expired" in problems(grace.get(callback, follow=True))


def test_a_code_from_another_trip_is_refused(grace):
    first, second = grace.set_out(), grace.set_out()
    code = query(grace.answer(first, sub="s1"))["code"]
    mixed = {"code": code, "state": query(second)["state"]}
    assert "failed" in problems(grace.get("/accounts/sso/callback/", mixed, follow=True))
    assert not User.objects.exists()


@pytest.mark.parametrize("field", ["code", "state", "error"])
def test_a_garbled_callback_gets_a_message(grace, field):
    junk = "\0\n<b>😀%(provider)s"
    fields = {"state": query(grace.set_out(next=junk))["state"], field: junk}
    assert problems(grace.get("/accounts/sso/callback/", fields, follow=True))
    assert not User.objects.exists()


def test_a_sign_in_meanwhile_in_another_tab_gives_way(ada, grace):
    callback = grace.answer(grace.set_out(), sub="s1")
    grace.sign_in("ada")
    grace.get(callback)
    assert (grace.name, ada.name) == ("grace", "ada")


def test_a_provider_that_is_down_is_said_to_be(grace, settings):
    settings.SOLDLE_OIDC_URL = f"http://127.0.0.1:{free_port()}"
    assert "not responding" in problems(grace.post("/accounts/sso/login/", follow=True))


@pytest.mark.parametrize("path", [DISCOVERY, TOKEN, "/userinfo"])
@pytest.mark.parametrize(("status", "body"), [(200, "<p>"), (200, '{"sub": "s2"}'), (503, "")])
def test_a_broken_answer_signs_nobody_in(grace, provider, path, status, body):
    callback = grace.answer(grace.set_out(), sub="s1")
    discover.cache_clear()  # as in another worker
    provider.faults[path] = Response(body, status, mimetype="application/json")
    assert "Hill School" in problems(grace.get(callback, follow=True))
    assert not User.objects.exists()


def test_a_wrong_secret_is_named_in_the_log_but_not_shown(grace, settings, caplog):
    settings.SOLDLE_OIDC_CLIENT_SECRET = "hunter2"
    callback = grace.answer(grace.set_out(), sub="s1")
    assert "failed" in problems(grace.get(callback, follow=True))
    [line] = [record.getMessage() for record in caplog.records if "sso" in record.name]
    assert "SOLDLE_OIDC_CLIENT_SECRET" in line
    assert "hunter2" not in line
    assert query(callback)["code"] not in line


def test_after_a_timeout_the_next_player_is_told_without_a_call(grace, provider, settings):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.05
    provider.faults[DISCOVERY] = provider.hang
    assert "not responding" in problems(grace.post("/accounts/sso/login/", follow=True))
    provider.faults.clear()
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 4
    assert "not responding" in problems(Traveller().post("/accounts/sso/login/", follow=True))


def test_the_configuration_is_fetched_once_for_all_and_a_broken_one_is_not_kept(grace, provider):
    provider.faults[DISCOVERY] = Response("{}")
    assert "failed" in problems(grace.post("/accounts/sso/login/", follow=True))
    provider.faults.clear(), provider.asked.clear()
    for subject in ["s1", "s2"]:
        Traveller().sign_on(subject)
    assert User.objects.count() == 2
    assert provider.asked == [DISCOVERY, *["/oauth2/authorize", TOKEN, "/userinfo"] * 2]


def test_an_address_is_refused_past_its_limit_and_not_for_a_classmates_lock(
    provider, settings, monkeypatch
):
    settings.SOLDLE_GUESTS_PER_HOUR = 2
    monkeypatch.setattr(cache, "add", lambda *args, **kwargs: False)  # every lock is held
    replies = [Traveller(REMOTE_ADDR="192.0.2.44").post("/accounts/sso/login/") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [302, 302, 429]


def test_entras_address_for_all_tenants_is_refused_before_anyone_is_sent(grace, provider, caplog):
    issuer = "https://login.microsoftonline.com/{tenantid}/v2.0"
    provider.rewrite(DISCOVERY, lambda _: {"issuer": issuer})
    assert "tell the admin" in problems(grace.post("/accounts/sso/login/", follow=True))
    assert "your own tenant's ID" in caplog.text


def test_a_connected_account_is_entered_with_its_second_factor(grace):
    grace.sign_up("ada")
    secret = grace.add_authenticator()
    assert "You can sign in" in grace.sign_on(page="/accounts/sso/", connect="").text
    phone = Traveller()
    phone.play("crane")
    assert ends_at(phone.sign_on(next="/stats/", not_mine="on")) == "/accounts/2fa/authenticate/"
    assert phone.name is None
    phone.sign_on(next="/stats/", not_mine="on")
    assert phone.give_code(secret)["Location"] == "/stats/"
    assert (phone.name, board(phone.get("/"))) == ("ada", [])


def test_connecting_asks_for_the_password_and_takes_nobody_elses_link(grace):
    grace.sign_on()
    ada = Traveller()
    ada.sign_up("ada")
    asked = ada.post("/accounts/sso/", {"connect": ""})["Location"]
    assert asked.startswith("/accounts/reauthenticate/")
    callback = ada.answer(ada.set_out(asked, password=PASSWORD, next="/accounts/sso/"), sub="s1")
    assert "another account" in problems(ada.get(callback, follow=True))
    assert SocialAccount.objects.get().user.username == "grace"


def test_an_account_with_no_password_confirms_at_the_provider_and_deletes_itself(grace, clock):
    grace.sign_on()
    [link] = grace.get("/stats/export/").json()["account"]["single_sign_on"]
    assert link["subject"] == "s1"
    clock("2026-06-10 15:00")
    page = grace.post("/stats/delete/", {"confirm": "on"})["Location"]
    assert query(grace.set_out(page))["prompt"] == "login"
    assert "account that you connected" in problems(grace.sign_on("s2", page))
    assert User.objects.count() == 1
    assert "has been deleted" in grace.sign_on("s1", page).text
    assert (User.objects.count(), SocialAccount.objects.count()) == (0, 0)


def test_only_an_account_with_a_password_can_disconnect(grace):
    grace.sign_on()
    assert "password" in problems(grace.post("/accounts/sso/", {"disconnect": ""}, follow=True))
    grace.post("/accounts/password/set/", dict.fromkeys(["password1", "password2"], NEW_PASSWORD))
    assert User.objects.get().devices.get().stamp == User.objects.get().stamp
    grace.post("/accounts/sso/", {"disconnect": ""})
    assert not SocialAccount.objects.exists()
    assert Traveller().sign_in("grace", NEW_PASSWORD)["Location"] == "/"


def test_an_account_whose_provider_has_gone_can_still_set_a_password(grace, settings, clock):
    grace.sign_on()
    clock("2026-06-10 15:00")
    assert grace.get("/accounts/password/set/")["Location"].startswith(CONFIRM)
    settings.SOLDLE_OIDC_URL = ""
    assert grace.get("/accounts/password/set/").status_code == 200


def test_staff_reach_the_admin_and_the_deactivated_nothing(grace):
    grace.sign_on()
    User.objects.update(is_staff=True)
    laptop = Traveller()
    send = laptop.drawn(ends_at(laptop.get("/admin/", follow=True)), "form:has(#sso)")
    address = laptop.get(send()["Location"])["Refresh"].removeprefix("0; url=")
    assert ends_at(laptop.get(laptop.answer(address, sub="s1"), follow=True)) == "/admin/"
    User.objects.update(is_active=False)
    assert ends_at(Traveller().sign_on()) == "/accounts/inactive/"
