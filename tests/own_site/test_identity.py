import email
import email.policy

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from accounts.mail import delivery
from games import cache
from games.models import Edition, Site
from games.site import colours
from tests.visitor import Visitor, parse, text

ODD = """<i>Zoë’s</i> "A&B", 5% \\ {{x}}"""


def test_opening_the_form_stores_nothing_and_shows_the_defaults(admin):
    assert admin.get("/admin/games/site/").url == "/admin/site/"
    assert parse(admin.get("/admin/site/")).select_one("[name=name]")["value"] == "Soldle"
    assert not Site.objects.exists()


def test_a_word_editor_cannot_see_or_change_the_site(editor):
    assert editor.get("/admin/site/").status_code == 403
    assert editor.post("/admin/site/", {"name": "Mine"}).status_code == 403
    assert Visitor().post("/admin/site/", {"name": "Mine"}).status_code == 302
    assert not Site.objects.exists()


def test_the_name_reaches_titles_shares_the_manifest_and_the_admin(puzzle, guest, admin, save):
    assert save(name="Oakle").url == "/admin/site/"
    assert text(guest.get("/"), "title").startswith("Oakle #161")
    assert text(guest.play("cynic"), "#share-text").startswith("Oakle #161 1/6")
    assert guest.get("/manifest.webmanifest").json()["name"] == "Oakle"
    assert text(admin.get("/admin/"), "#site-name") == "Oakle"


def test_an_emptied_name_is_soldle_again(save):
    save(name="Oakle")
    save(name=" ")
    assert Site.objects.get().name == "Soldle"


def test_another_worker_follows_within_five_seconds(puzzle, guest, cache_clock):
    guest.get("/")
    Site.objects.create(name="Oakle")
    assert text(guest.get("/"), ".brand") == "Soldle"
    cache_clock.now += 4.9
    assert text(guest.get("/"), ".brand") == "Oakle"


def test_a_guess_reads_nothing_of_the_site(puzzle, guest, save):
    save(name="Oakle", accent="#123", contact="head@example.org")
    guest.play("geese", "crane")
    action, fields = guest.form()
    with CaptureQueriesContext(connection) as queries:
        assert guest.send(action, fields | {"guess": "cecum"}).status_code == 200
    assert len(queries) == 3


def test_an_outage_is_told_in_the_sites_name(puzzle, set_site):
    set_site(name="Oakle")
    visitor = Visitor(raise_request_exception=False)
    visitor.get("/")
    cache.clear_all()

    def fail(*arguments):
        raise OperationalError

    with connection.execute_wrapper(fail):
        response = visitor.get("/")
    assert response.status_code == 503
    assert "Oakle is taking a short break" in response.text


def test_an_operators_text_stays_text_in_pages_and_the_manifest(puzzle, guest, admin, save):
    save(name=ODD, contact=ODD)
    for page in map(parse, [guest.get("/"), guest.get("/about/"), guest.get("/nowhere/")]):
        assert page.select_one(".brand").text.strip() == ODD
        assert ODD in page.title.text
        assert ODD in page.select_one("[property='og:title']")["content"]
    assert ODD in text(guest.get("/about/"), "#contact")
    assert ODD in text(guest.get("/about/"), "main p")
    assert text(guest.play("cynic"), "#share-text").startswith(ODD)
    assert guest.get("/manifest.webmanifest").json()["name"] == ODD
    assert text(admin.get("/admin/"), "#site-name") == ODD
    assert "<i>Zo" not in guest.get("/offline.js").text


@pytest.mark.parametrize("name", [ODD, "Oak, Ash <x@example.org>", "Oak\r\nBcc: x@example.org"])
def test_an_operators_text_stays_text_in_mail_headers(guest, save, settings, mailoutbox, name):
    settings.SOLDLE_SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "soldle@example.org"
    save(name=name)
    guest.post("/accounts/password/reset/", {"email": "someone@example.org"})
    delivery.send_due()
    sent = email.message_from_bytes(mailoutbox[0].message().as_bytes(), policy=email.policy.default)
    [sender], one_line = sent["From"].addresses, " ".join(name.split())
    assert (sender.display_name, sender.addr_spec) == (one_line, "soldle@example.org")
    assert sent["Subject"].strip() == f"No {one_line} account has this address"
    assert sent["Bcc"] is None
    assert one_line in sent.get_content()


def test_a_sender_that_has_a_name_keeps_it(guest, save, settings, mailoutbox):
    settings.SOLDLE_SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "The office <o@example.org>"
    save(name="Oakle")
    guest.post("/accounts/password/reset/", {"email": "someone@example.org"})
    delivery.send_due()
    assert mailoutbox[0].from_email == "The office <o@example.org>"


@pytest.mark.parametrize("typed", ["#1144AA", "1144aa", " #14a "])
def test_an_accent_is_read_however_it_is_typed(puzzle, guest, save, typed):
    save(accent=typed)
    link = parse(guest.get("/")).select_one("link[href*='accent']")["href"]
    stylesheet = guest.get(link)
    assert "--accent: #1144aa;" in stylesheet.text
    assert "immutable" in stylesheet["Cache-Control"]
    assert guest.get("/site/accent.css?v=older")["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("#ffd700", "unreadable"), ("#777777", "readable shade is #767676"), ("red;}", "hex code")],
)
def test_a_bad_accent_is_refused_and_the_rest_is_not_lost(save, typed, cause):
    response = save(accent=typed, name="Oakle")
    assert cause in text(response, ".field-accent .errorlist")
    assert parse(response).select_one("[name=name]")["value"] == "Oakle"
    assert not Site.objects.exists()


@given(st.binary(min_size=3, max_size=3))
def test_links_are_readable_in_both_themes_whatever_the_accent(channels):
    palette = colours.palette(f"#{channels.hex()}")
    assert colours.contrast(palette.link, "#fffbf2") >= 4.5
    assert colours.contrast(palette.link_in_the_dark, "#21232c") >= 4.5


def test_the_data_folders_templates_override_ours(puzzle, guest, settings):
    own = settings.SOLDLE_DATA_DIR / "templates" / "site" / "terms.html"
    own.parent.mkdir(parents=True)
    own.write_text("{% extends 'site/terms.html' %}{% block default %}<p>Be kind.{% endblock %}")
    settings.TEMPLATES = [*settings.TEMPLATES]  # as after a restart
    try:
        assert text(guest.get("/terms/"), "main p") == "Be kind."
    finally:
        own.unlink()


def test_the_home_edition_is_the_front_page_while_it_can_be_played(editions, guest, save):
    def shown(url):
        return parse(guest.get(url)).select_one("soldle-game")["edition"]

    save(home_edition=editions["duo"].pk)
    assert (shown("/"), shown("/play/classic/")) == ("duo", "classic")
    assert parse(guest.get("/play/duo/")).select_one("[rel=canonical]")["href"].endswith("server/")
    assert parse(guest.get("/about/")).select("form[action='/stats/duo/']")
    Edition.objects.filter(slug="duo").update(is_active=False)
    cache.clear_all()
    assert shown("/") == "classic"
