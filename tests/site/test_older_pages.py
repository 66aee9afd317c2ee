"""A form that was drawn before another was saved. A set's forms have their own tests."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group

from accounts.editing import EditingAdmin
from accounts.models import User
from games.leagues.models import League, Webhook
from games.models import Reminder, Site, Word, WordList
from tests.leagues.test_leagues import Club
from tests.reminders.browser import turn_on
from tests.threads import at_once
from tests.visitor import Visitor, fields_of, parse, text

SITE = "/admin/site/"


@pytest.fixture
def boss(classic, admin_user):
    browser = Visitor()
    browser.force_login(admin_user)
    return browser


def change_form(browser, obj):
    options = obj._meta
    url = f"/admin/{options.app_label}/{options.model_name}/{obj.pk}/change/"
    return browser.drawn(url, "#content-main form")


def test_every_admin_page_that_edits_is_covered(rf, admin_user):
    request = rf.get("/")
    request.user = admin_user
    editable = [
        each for each in admin.site._registry.values() if each.has_change_permission(request)
    ]
    assert len(editable) >= 6
    assert [each for each in editable if not isinstance(each, EditingAdmin)] == []
    assert [each for each in editable if each.list_editable] == []


def test_saving_the_terms_does_not_reopen_a_members_only_site(boss):
    save = boss.drawn(SITE, "#site_form")
    save(members_only="on", turned_off=["sets", "rooms"], frame_origins="a.example b.example")
    assert save(terms="Be kind.").status_code == 302
    site = Site.objects.get()
    assert (site.members_only, site.terms, site.turned_off) == (True, "Be kind.", ["rooms", "sets"])
    assert site.frame_origins == ["https://a.example", "https://b.example"]


def test_a_conflict_shows_the_newer_value_and_keeps_the_typed_one(boss):
    save = boss.drawn(SITE, "#site_form")
    save(terms="Be kind.", members_only="on")
    refused = save(terms="Be brief.")
    assert "changed to “Be kind.”" in text(refused, ".field-terms .errorlist")
    assert Site.objects.get().terms == "Be kind."
    boss.post(SITE, fields_of(parse(refused).select_one("#site_form")))
    assert Site.objects.values_list("terms", "members_only").get() == ("Be brief.", True)


def test_a_browsers_line_ends_are_no_change(boss, set_site):
    set_site(terms="One\nTwo")
    save = boss.drawn(SITE, "#site_form")
    set_site(terms="Three")
    assert save(terms="One\r\nTwo").status_code == 302
    assert Site.objects.get().terms == "Three"


def test_the_same_save_twice_is_no_conflict_though_it_was_tidied(boss):
    saves = [
        (boss.drawn(SITE, "#site_form"), {"accent": "#1D4F91", "frame_origins": "A.example"}),
        (change_form(boss, Word.objects.first()), {"frequency": "5", "clue": " A  clue"}),
        (change_form(boss, User.objects.create_user("sam")), {"username": "Samira"}),
    ]
    for save, typed in saves:
        assert [save(**typed, copy=copy).status_code for copy in (1, 2)] == [302, 302]


def test_the_admins_other_forms_save_only_what_was_changed(boss, classic):
    birds = WordList.objects.create(slug="birds", name="Birds", language="en")
    cases = [
        (Word.objects.get(key="crane"), {"role": "blocked"}, {"clue": "A bird"}),
        (classic, {"tries": 7}, {"name": "Daily"}),
        (birds, {"name": "Ours"}, {"slug": "ours"}),
        (User.objects.create_user("sam"), {"is_staff": True}, {"username": "samira"}),
    ]
    for obj, newer, older in cases:
        save = change_form(boss, obj)
        assert [save(**newer).status_code, save(**older).status_code] == [302, 302]
        assert type(obj).objects.filter(pk=obj.pk, **newer, **older).exists()


def test_renaming_a_group_does_not_give_back_its_permissions(boss, editor):
    group = Group.objects.get()
    save, held = change_form(boss, group), list(group.permissions.values_list("pk", flat=True))
    save(permissions=held[:2])
    assert save(name="Editors", permissions=held).status_code == 302
    assert (Group.objects.get().name, group.permissions.count()) == ("Editors", 2)


@pytest.mark.django_db(transaction=True)
def test_saves_at_the_same_moment_all_count(boss):
    save = boss.drawn(SITE, "#site_form")
    changes = {"name": "Ours", "terms": "Be kind.", "contact": "Ada", "members_only": True}
    at_once(lambda name: save(by=boss.twin(), **{name: changes[name]}), list(changes))
    assert Site.objects.values(*changes).get() == changes


def test_a_league_and_its_digest_save_only_what_was_changed(classic):
    club = Club()
    club.manage(webhook_url="https://hooks.slack.com/services/T0/B0/secret", tz="UTC")
    league, digest = (
        club.owner.drawn(f"{club.url}manage/", form) for form in ("main form", "#digest-form")
    )
    league(skips_weekends="on")
    league(name="Cousins")
    digest(hour=7)
    digest(language="fr")
    assert "changed to “Cousins”" in text(league(name="Aunts"), ".errorlist")
    assert "changed to “7 a.m.”" in text(digest(hour=8), ".errorlist")
    refused = digest(hour=8, webhook_url="https://hooks.slack.com/services/T0/B0/other")
    assert "Paste the URL again" in text(refused, ".errorlist")
    assert League.objects.values_list("name", "skips_weekends").get() == ("Cousins", True)
    assert Webhook.objects.values_list("hour", "language").get() == (7, "fr")


def test_a_reminder_saves_only_what_was_changed(editions, guest):
    turn_on(guest, hour=7)
    save = guest.drawn("/reminder/")
    save(save="", hour=9)
    save(save="", edition="duo")
    assert Reminder.objects.values_list("hour", "edition__slug").get() == (9, "duo")
