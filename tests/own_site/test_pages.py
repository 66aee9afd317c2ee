import re
import tomllib
from pathlib import Path

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection

from accounts.models import Player, User
from games import housekeeping
from tests.visitor import parse, text


@pytest.mark.parametrize("name", ["about", "privacy", "terms"])
def test_each_page_has_a_default_and_takes_markdown(puzzle, guest, save, name):
    assert parse(guest.get("/")).select(f"a[href='/{name}/']")
    assert text(guest.get(f"/{name}/"), "h1") == name.title()
    save(**{name: "# Our rules\r\n\r\nBe *kind*. [Home](/)"}, contact="Ask head@example.org")
    page = parse(guest.get(f"/{name}/"))
    assert [heading.text for heading in page("h1")] == ["Our rules"]
    assert page.select_one("article em").text == "kind"
    assert page.select_one("#contact a")["href"] == "mailto:head@example.org"


def test_markdown_lets_no_markup_or_script_through(guest, save):
    save(about="<script>a()</script> <b>b</b> [c](javascript:c()) ![d](https://example.org/d.png)")
    article = parse(guest.get("/about/")).article
    assert [(tag.name, tag.get("href")) for tag in article.p()] == [
        ("a", "https://example.org/d.png")
    ]
    assert "<script>a()</script> <b>b</b>" in article.text


def test_a_page_past_its_limit_is_refused(save):
    assert "at most 50000" in text(save(terms="x" * 50_001), ".field-terms .errorlist")


def test_the_default_privacy_page_tells_of_every_model_about_a_person(guest, settings):
    settings.SOLDLE_OIDC_URL, settings.SOLDLE_OIDC_NAME = "https://id.example.org", "School"
    items = parse(guest.get("/privacy/")).select("[data-kept]")
    told = {name for item in items for name in item["data-kept"].split()}
    personal = {
        model.__name__
        for model in apps.get_models()
        if not model._meta.proxy
        and any(field.related_model in (Player, User) for field in model._meta.fields)
    }
    assert personal - told == set()


def test_a_player_has_only_the_two_cookies_that_it_names(puzzle, guest):
    guest.play("geese", "cynic")
    guest.post("/settings/", {"language": "fr"})
    password = dict.fromkeys(["password1", "password2"], "correct horse")
    guest.post("/accounts/signup/", {"username": "ada", **password}, follow=True)
    assert set(guest.cookies) == {"sessionid", "csrftoken"}


def test_counts_of_an_address_are_cleared_out_once_they_expire(db, clock):
    cache.set("192.0.2.1", 1, 300)
    cache.set("192.0.2.2", 1, 7200)
    clock("2026-06-10 13:00")
    housekeeping.clear_out()
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM soldle_cache")
        assert cursor.fetchall() == [(":1:192.0.2.2",)]


@pytest.mark.parametrize("about", ["", "Our own words."])
def test_the_about_page_credits_the_definitions_whoever_wrote_it(guest, set_site, about):
    set_site(about=about)
    notice = "WordNet 3.0 Copyright 2006 by Princeton University"
    assert notice in text(guest.get("/about/"), "#credits")


def test_the_about_page_and_the_package_name_each_licence_of_the_bundled_data(guest, db):
    root = Path(__file__).parents[2]
    readmes = " ".join(path.read_text() for path in root.glob("fixtures/*/README.md"))
    links = " ".join(re.findall(r"\[([^]]+)\]\(LICENSES/", readmes))
    named = set(re.findall(r"CC [A-Z-]+ [\d.]+|[A-Z]*PL [\d.]+|MIT|ISC|Unicode", links))
    assert {"CC BY-SA 4.0", "MPL 1.1"} < named
    credited = text(guest.get("/about/"), "#credits")
    declared = tomllib.loads((root / "pyproject.toml").read_text())["project"]["license"]
    for licence in [*named, "ODbL"]:
        assert licence in credited
        assert licence.replace(" ", "-") in declared
