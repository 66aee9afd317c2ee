"""What must hold on every page, later ones too. These tests share one walk for each role."""

import re

import pytest

from games import cache
from games.models import Edition
from tests.site.pages import canonical, one_of_each, visitors
from tests.site.routes import fill_site, urls
from tests.visitor import parse

SECRETS = ["cecum", "victim"]
PUBLIC = {"/", "/play/", "/help/", "/helper/", "/about/", "/privacy/", "/terms/"}


@pytest.fixture(scope="module")
def walked():
    return {}


@pytest.fixture
def walk(walked, puzzle, set_site):
    """Every route's response to a role, by its address, on a site that is named Oakle."""

    def walk(kind):
        if kind not in walked:
            values = fill_site(puzzle)
            set_site(name="Oakle")
            Edition.objects.update(is_listed=True)
            cache.clear_all()
            browser = visitors(kind)
            walked[kind] = {url: browser.get(url) for url in urls(values)}
        return walked[kind]

    return walk


@pytest.mark.parametrize("kind", ["newcomer", "guest", "member"])
def test_no_route_gives_one_players_data_to_another(walk, kind):
    for url, response in walk(kind).items():
        page = re.sub(r"<[^>]*>", "", response.text) + response.text
        assert [secret for secret in SECRETS if secret in page] == [], url


def test_only_the_public_pages_may_be_indexed(walk):
    found = one_of_each(walk("owner")).values()
    indexed = {canonical(response) for response in found if "<html" in response.text}
    assert indexed == {None, "/play/classic/archive/", "/play/classic/2026-06-10/", *PUBLIC}


def test_no_page_of_a_named_site_says_soldle(walk):
    for url, response in one_of_each(walk("owner")).items():
        if not url.startswith("/admin/"):
            assert "Soldle" not in response.text, url


def has_plain_form(page):
    """The bar's forms do not count: they only lead to a page, as links do."""
    forms = page.select("form:not([method=dialog], .bar *)")
    has_htmx = page.select("script[src*=htmx]")
    return any(not (has_htmx and form.has_attr("hx-post")) for form in forms)


@pytest.mark.parametrize("kind", ["newcomer", "owner"])
def test_every_page_with_a_plain_form_shows_its_buttons_working(walk, kind):
    found = {url: parse(response) for url, response in one_of_each(walk(kind)).items()}
    with_forms = [url for url, page in found.items() if has_plain_form(page)]
    assert len(with_forms) > 5
    assert [url for url in with_forms if not found[url].select("[src*='js/working']")] == []


@pytest.mark.parametrize(
    "url", ["/", "/play/classic/archive/", "/stats/", "/leagues/", "/nowhere/"]
)
def test_a_page_with_no_plain_form_is_spared_the_script(guest, puzzle, url):
    page = parse(guest.get(url))
    assert not has_plain_form(page)
    assert page.select("[src*=working], [href*=working]") == []
