from datetime import date
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import cache, schedule
from games.models import Edition, Puzzle, Word
from tests.site.pages import canonical
from tests.visitor import Visitor, board, parse, text


def test_an_unlisted_edition_is_kept_from_search_engines(editions, guest):
    assert canonical(guest.get("/play/duo/?utm_source=x")) == "/play/duo/"
    Edition.objects.filter(slug="quad").update(is_listed=False)
    cache.clear_all()
    assert canonical(guest.get("/play/quad/")) is None
    assert "quad" not in guest.get("/sitemap.xml").text


def test_each_languages_game_names_the_others_and_has_a_title_in_its_own(puzzle, guest, language):
    french = language("fr", "école")
    Edition.objects.update(is_listed=True)
    for url in ["/", french]:
        links = parse(guest.get(url)).select("[hreflang][rel=alternate]")
        assert {link["hreflang"]: link["href"] for link in links} == {
            "en": "http://testserver/",
            "fr": "http://testserver/play/fr/",
            "x-default": "http://testserver/",
        }
    assert text(guest.get("/"), "title") == "Soldle #161 · A daily word game"
    assert text(guest.get(french), "title").endswith("Un jeu de mots quotidien")
    english = Visitor(headers={"Accept-Language": "en"})
    assert text(english.get(french), "title").endswith("A daily word game")
    assert not parse(english.get(french)).select("link[hreflang]")


def test_the_sitemap_lists_canonical_pages_that_robots_may_fetch(editions, guest):
    rules = RobotFileParser()
    rules.parse(guest.get("/robots.txt").text.splitlines())
    assert not rules.can_fetch("*", "/admin/")
    [sitemap] = rules.site_maps()
    urls = [each.text for each in ElementTree.fromstring(guest.get(sitemap).text).iterfind("*/*")]
    assert "http://testserver/play/places/archive/" in urls
    for url in urls:
        assert rules.can_fetch("*", url)
        assert f"http://testserver{canonical(guest.get(url))}" == url


def test_a_crawlers_walk_through_the_archive_stores_nothing(editions):
    crawler = Visitor()
    with CaptureQueriesContext(connection) as queries:
        for slug in editions:
            month = parse(crawler.get(f"/play/{slug}/archive/?month=2026-05"))
            days = [link["href"] for link in month.select(f"a[href^='/play/{slug}/2026-05']")]
            assert len(days) == 31
            assert {crawler.get(day).status_code for day in days[:3]} == {200}
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_an_undealt_day_is_dealt_as_it_was_shown(classic, guest):
    for word in Word.objects.answers():
        Word.objects.filter(pk=word.pk).update(clue=f"It is {word.key}")
    url = "/play/classic/2026-05-05/"
    [shown] = {text(Visitor().get(url), "#clue").split()[-1] for _ in range(3)}
    assert not Puzzle.objects.exists()
    guest.play(shown, url=url)
    assert board(guest.get(url)) == [f"{shown} GGGGG"]


def test_an_undealt_days_word_depends_on_the_secret_key(classic, settings):
    def words():
        days = (date(2026, 5, day) for day in range(1, 21))
        return [schedule.shown_daily("classic", day).answers for day in days]

    before = words()
    settings.SECRET_KEY = "another"
    assert words() != before
