import re
from datetime import date
from importlib import import_module
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import Player
from games import cache, schedule
from games.models import Edition, Word
from games.words.bundles import Bundle, load
from tests.lists import make_list
from tests.visitor import Visitor, parse, text

NOT_PAGES = re.compile(
    r"/static/|/accounts/|/transfer/|/stats/(export|delete)/|month=|/\d{4}-\d\d-"
)
BUNDLED = "classic|duo|quad|adversary|long|places|fr|fr-long"


@pytest.fixture
def paper(classic):
    words = make_list("paper", ["otter", "heron"], is_public=True, also_accepts=classic.word_list)
    edition = Edition.objects.create(
        slug="paper", name="Tagblatt", word_list=words, is_listed=True, first_date=date(2026, 6, 9)
    )
    schedule.pin(edition, date(2026, 6, 10), ["otter"])
    return edition


def leads_to_bundled(response):
    """The addresses and choices in a reply that name a bundled edition."""
    addresses = re.findall(rf"(?:/play/|/stats/|edition=|home=)(?:{BUNDLED})\b", response.text)
    if "html" not in response["Content-Type"]:
        return addresses
    choices = parse(response).select("[name=edition], [name=home], #id_edition *, #home *")
    return addresses + [each for each in choices if each.get("value") in BUNDLED.split("|")]


def walk(browser, *starts):
    """Follow every link and GET form. Return each page's ways to a bundled game."""
    waiting, found = list(starts), {}
    while waiting:
        if (url := waiting.pop()) in found:
            continue
        response = browser.get(url, follow=True)
        assert response.status_code == (404 if url == "/nowhere/" else 200), url
        found[url] = leads_to_bundled(response)
        if "html" not in response["Content-Type"]:
            continue
        for tag in parse(response).select("a[href], link[href], form[action]:not([method=post])"):
            link = urlsplit(urljoin(url, tag.get("href") or tag["action"]))
            is_ours = link.netloc in ("", "testserver")
            if is_ours and not NOT_PAGES.search(link.geturl()) and "row=" not in link.query:
                waiting.append(link.path + (f"?{link.query}" if link.query else ""))
    return found


STARTS = ["/", "/nowhere/", "/sitemap.xml", "/stats/", "/stats/import/", "/reminder/"]


def test_no_page_leads_to_a_bundled_game_even_for_one_who_played_it(
    editions, language, paper, set_site
):
    language("fr", "plage")
    regular = Visitor(headers={"Accept-Language": "fr"})
    regular.play("cynic", url="/play/classic/")
    regular.post("/leagues/new/", {"name": "Desk", "nickname": "Ada", "edition": "duo"})
    Player.objects.update(home_edition="duo")
    assert leads_to_bundled(regular.get("/play/"))

    set_site(only_own_editions=True)
    cache.clear_all()
    assert parse(regular.get("/")).select_one("soldle-game")["edition"] == "paper"
    assert not leads_to_bundled(regular.play("otter"))
    found = walk(regular, *STARTS)
    assert found.keys() >= {"/play/", "/helper/", "/leagues/new/", "/rooms/new/", "/stats/badges/"}
    assert {url: ways for url, ways in found.items() if ways} == {}


def test_with_no_edition_of_its_own_the_site_says_so_and_no_link_breaks(editions, guest, save):
    save(only_own_editions="on")
    assert "There are no puzzles here yet" in guest.get("/", follow=True).text
    assert not any(walk(guest, "/", "/sitemap.xml", "/stats/").values())
    assert "no public list" in text(guest.get("/rooms/new/"), "#no-words")


def test_the_admin_is_told_until_the_front_page_has_a_game(paper, admin, save):
    Edition.objects.filter(slug="paper").update(is_listed=False)
    save(only_own_editions="on")
    assert "front page has no game" in text(admin.get("/admin/site/"), ".messagelist .warning")
    assert "front page has no game" in text(admin.get("/admin/"), "#warnings")
    save(home_edition=paper.pk)
    assert "front page has no game" not in text(admin.get("/admin/"), "#warnings")


def test_a_hidden_game_plays_at_its_address_and_switching_back_restores_all(
    editions, paper, guest, set_site
):
    def cards():
        cache.clear_all()
        return [card["href"] for card in parse(guest.get("/play/")).select("a.card")]

    before = cards()
    set_site(only_own_editions=True)
    assert cards() == ["/"]
    guest.play("cynic", url="/play/classic/")
    assert guest.figures("/stats/classic/")["played"] == 1
    set_site(only_own_editions=False)
    assert cards() == before


def test_the_hosts_own_language_is_shown(paper, set_site, tmp_path):
    set_site(only_own_editions=True)
    (folder := tmp_path / "birds").mkdir()
    (folder / "list.toml").write_text('name="B"\nlanguage="en"\n[editions.birds]\nname="Birds"')
    load(Bundle(folder))
    assert [each.slug for each in Edition.objects.known_to(None)] == ["paper", "birds"]


def test_the_migration_marks_only_what_came_with_soldle(paper):
    Edition.objects.create(slug="duo", name="Ours", word_list=paper.word_list)
    Edition.objects.update(is_bundled=False)
    migration = import_module("games.migrations.0017_only_own_editions")
    migration.mark_bundled(apps, SimpleNamespace(connection=connection))
    assert Edition.objects.get(is_bundled=True).slug == "classic"


@pytest.mark.parametrize(
    ("site", "heading"),
    [("Tagblatt Rätsel", "Tagblatt #2"), ("TAGBLATT", "Tagblatt #2"), ("Tag", "Tag Tagblatt #2")],
)
def test_a_heading_never_says_the_name_twice(paper, guest, set_site, site, heading):
    set_site(name=site)
    assert text(guest.get("/play/paper/"), "h1") == heading


def test_the_sites_own_game_leads_on_to_no_bundled_game_that_is_new_to_the_player(
    editions, paper, guest
):
    assert not leads_to_bundled(guest.play("otter", url="/play/paper/"))


def test_an_edition_with_no_answer_left_is_not_offered(paper, puzzle, guest, admin, set_site):
    set_site(home_edition=paper)
    guest.play("crane", url="/play/classic/")
    Player.objects.update(home_edition="paper")
    Word.objects.filter(word_list=paper.word_list).delete()
    cache.clear_all()
    assert parse(guest.get("/")).select_one("soldle-game")["edition"] == "paper"  # today's is set
    paper.puzzles.all().delete()
    cache.clear_all()
    assert parse(guest.get("/")).select_one("soldle-game")["edition"] == "classic"
    assert not any("paper" in guest.get(url).text for url in ["/play/", "/sitemap.xml"])
    assert "Tagblatt, cannot be played today" in text(admin.get("/admin/"), "#warnings")
