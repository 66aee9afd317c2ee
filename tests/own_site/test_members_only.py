from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from accounts.models import User
from games.models.site import current_site
from tests.site.routes import urls
from tests.visitor import Visitor, board, parse, text

OPEN = {
    *["about", "privacy", "terms", "site_picture", "site_stylesheet"],
    *["account_login", "account_logout", "account_inactive", "admin:login"],
    *["account_signup", "invitation", "account_confirm_email"],
    *["account_reset_password", "account_reset_password_done", "account_reset_password_from_key"],
    *["mfa_authenticate", "mfa_login_webauthn"],
    *["sso_login", "sso_leave", "sso_callback"],
}
ADA = {"login": "ada", "password": "correct horse"}


@pytest.fixture
def ada(puzzle):
    return User.objects.create_user("ada", password="correct horse")


def way_back(address):
    assert urlsplit(address).path == "/accounts/login/"
    return parse_qs(urlsplit(address).query)["next"][0]


@pytest.mark.parametrize("method", ["get", "post"])
def test_every_route_is_closed_but_those_listed(values, set_site, method):
    guest = Visitor()
    guest.play("geese")
    set_site(members_only=True)
    found = set()
    for url in urls(values):
        response = getattr(guest, method)(url, headers={"HX-Request": "true"})
        if "HX-Redirect" in response:
            plain = getattr(guest, method)(url)
            assert way_back(plain["Location"]) == (url if method == "get" else "/")
        elif url.startswith(("/api/", "/checkword")):
            assert (response.status_code, response.json()["error"]) == (403, "members_only")
        else:
            found.add(resolve(url).view_name)
    assert found == OPEN
    assert guest.get("/healthz").status_code == 200


def test_a_guest_is_told_that_their_games_are_kept_and_comes_back_to_them(ada, guest, set_site):
    guest.play("geese")
    assert not parse(guest.get("/accounts/login/")).select("#members-only")
    set_site(members_only=True)
    sign_in = guest.get("/play/classic/?tz=UTC")["Location"]
    assert "are saved" in text(guest.get(sign_in), "#members-only")
    assert "are saved" not in text(Visitor().get(sign_in), "#members-only")
    assert guest.drawn(sign_in)(**ADA)["Location"] == "/play/classic/?tz=UTC"
    assert board(guest.get("/")) == ["geese -----"]


def test_a_guess_is_refused_in_the_form_that_it_came_in(puzzle, set_site):
    guest = Visitor(enforce_csrf_checks=True)
    action, fields = guest.form()
    fields |= {"guess": "geese"}
    set_site(members_only=True)
    page = "http://testserver/play/classic/"
    htmx = guest.post(action, fields, headers={"HX-Request": "true", "HX-Current-URL": page})
    assert (htmx.status_code, way_back(htmx["HX-Redirect"])) == (403, "/play/classic/")
    assert way_back(guest.post(action, headers={"Referer": page})["Location"]) == "/play/classic/"
    foreign = guest.post(action, headers={"Referer": "http://testserver.example/"})
    assert way_back(foreign["Location"]) == "/"
    api = guest.post("/checkword", {"word": "geese"}, "application/json")
    assert (api.status_code, api.json()["error"]) == (403, "members_only")
    assert not puzzle.games.exists()


def test_a_deactivated_member_is_out(ada, guest, set_site):
    set_site(members_only=True)
    guest.post("/accounts/login/", ADA)
    assert guest.get("/").status_code == 200
    User.objects.update(is_active=False)
    assert way_back(guest.get("/")["Location"]) == "/"
    assert "guest" not in text(guest.post("/accounts/login/", ADA, follow=True), "main")


@pytest.mark.parametrize("url", ["/accounts/login/", "/accounts/signup/", "/about/"])
def test_an_open_page_loads_and_offers_nothing_that_is_closed(guest, set_site, url):
    set_site(members_only=True, accent="#1d4f91")
    page = parse(guest.get(url)).select("[href]:not(.brand), [src], [action]")
    addresses = {each.get("href") or each.get("src") or each["action"] for each in page}
    paths = {
        urlsplit(each).path for each in addresses if not each.startswith(("/static/", "https:"))
    }
    assert {resolve(path).view_name for path in paths} <= OPEN


def test_a_members_browser_asks_for_the_manifest_with_its_cookies(ada, guest, set_site):
    set_site(members_only=True)
    guest.force_login(ada)
    assert parse(guest.get("/")).select_one("[rel=manifest]")["crossorigin"] == "use-credentials"


def test_it_adds_no_query_to_a_guess(ada, guest, set_site):
    def queries(word):
        action, fields = guest.form()
        current_site()
        with CaptureQueriesContext(connection) as captured:
            assert guest.send(action, fields | {"guess": word}).status_code == 200
        return len(captured)

    guest.force_login(ada)
    guest.play("geese")
    before = queries("cecum")
    set_site(members_only=True, signups="invited", frame_origins=["https://a.example"])
    assert queries("crane") <= before


def test_a_member_who_deletes_their_data_is_told_so(ada, guest, set_site):
    set_site(members_only=True)
    guest.post("/accounts/login/", ADA, follow=True)
    guest.post("/accounts/reauthenticate/", {"password": "correct horse"})
    response = guest.post("/stats/delete/", {"confirm": ""}, follow=True)
    assert text(response, ".notice") == "Your data has been deleted"


def test_the_admin_is_warned_while_anyone_can_become_a_member(admin, save):
    save(members_only="on")
    assert "anyone can become a member" in admin.get("/admin/site/").text
    save(signups="invited")
    assert "anyone can become a member" not in admin.get("/admin/site/").text
