import pytest
from django.urls import resolve

from games.models import Challenge, League, Site
from games.web.switches import features_of
from tests.site.pages import one_of_each, owner
from tests.site.routes import urls
from tests.visitor import parse, text

PREFIXES = {
    "challenges": ("/c/", "/challenges/"),
    "leagues": ("/leagues/",),
    "rooms": ("/rooms/",),
    "sets": ("/s/", "/sets/"),
}
SHARED = "/leagues/"


def routes_of(feature, values):
    return [url for url in urls(values) if url.startswith(PREFIXES[feature]) and url != SHARED]


@pytest.mark.parametrize("feature", Site.Feature.values)
@pytest.mark.slow
def test_a_feature_that_is_off_has_no_route_and_no_link(values, set_site, feature):
    browser, routes = owner(), routes_of(feature, values)
    marked = [url for url in urls(values) if features_of(resolve(url).func) == (feature,)]
    assert marked == routes != []
    set_site(turned_off=[feature])
    for url in routes:
        assert browser.post(url).status_code == browser.get(url).status_code == 404, url
    assert text(browser.get(routes[0]), "h1") == "This feature is turned off"
    assert browser.get(SHARED).status_code == 200
    outside_admin = [url for url in urls(values) if not url.startswith("/admin/")]
    for url, response in one_of_each({url: browser.get(url) for url in outside_admin}).items():
        page = parse(response).select("a[href], form[action]")
        links = {each.get("href") or each["action"] for each in page} - {SHARED}
        assert [link for link in links if link.startswith(PREFIXES[feature])] == [], url


def test_with_all_off_nothing_leads_to_friends(puzzle, guest, set_site):
    set_site(turned_off=Site.Feature.values)
    assert guest.get(SHARED).status_code == 404
    for response in [guest.play("cynic"), guest.get("/"), guest.get("/play/")]:
        assert SHARED not in response.text


def test_what_is_turned_off_is_kept_exported_and_deleted(values, set_site):
    browser, league = owner(), League.objects.get().get_absolute_url()
    set_site(turned_off=Site.Feature.values)
    data = browser.get("/stats/export/").json()
    assert (len(data["leagues"]), len(data["challenges"])) == (1, 1)
    set_site(turned_off=[])
    assert browser.get(league).status_code == 200
    set_site(turned_off=Site.Feature.values)
    browser.post("/accounts/reauthenticate/", {"password": "correct horse"})
    browser.post("/stats/delete/", {"confirm": "", "last_admin": ""})
    assert not League.objects.exists()
    assert not Challenge.objects.exists()


def test_a_box_turns_a_feature_off_and_a_post_without_them_turns_none_off(admin, save):
    assert "Turn off leagues" in text(admin.get("/admin/site/"), ".field-turned_off")
    save(turned_off=["leagues"], signups="closed", frame_origins="https://a.example")
    assert Site.objects.get().offered == set(Site.Feature.values) - {"leagues"}
    assert admin.post("/admin/site/", {"name": "Oakle"}).status_code == 302
    site = Site.objects.get()
    assert site.offered == set(Site.Feature.values)
    assert (site.signups, site.frame_origins) == ("closed", ["https://a.example"])


def test_a_badge_that_cannot_be_earned_is_not_shown(guest, set_site):
    assert "Challenge won" in guest.get("/stats/badges/").text
    set_site(turned_off=["challenges"])
    assert "Challenge won" not in guest.get("/stats/badges/").text
