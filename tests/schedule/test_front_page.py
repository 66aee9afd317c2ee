from datetime import date

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games import cache, housekeeping, schedule
from games.models import Edition, Report, Word
from tests.lists import make_list
from tests.visitor import Visitor, leaks, parse, text

WORDS = ["otter", "heron", "stoat", "finch", "viper"]


def own_edition(slug, planned_days=()):
    edition = Edition.objects.create(slug=slug, name=slug, word_list=make_list(slug, WORDS))
    for day, word in zip(planned_days, WORDS, strict=False):
        schedule.pin(edition, date(2026, 6, day), [word])
    return edition


def states(page, slug):
    return " ".join(day["data-state"] for day in parse(page).select(f"[data-edition={slug}] li"))


def test_a_planned_edition_shows_its_gaps_and_none_of_its_words(editor):
    paper = own_edition("paper", [10, 11, 12, 14, 20])
    housekeeping.deal_days()
    page = editor.get("/admin/")
    assert states(page, "paper") == "planned planned planned gap planned gap gap"
    assert (
        "paper: 3 of the next seven days have no planned word, starting on Saturday 13 June."
        in " ".join(text(page, "#warnings").split())
    )
    assert not leaks(WORDS, page)
    link = parse(page).select_one("[data-edition=paper] li a")["href"]
    assert link == f"/admin/games/edition/{paper.pk}/schedule/?month=2026-06#day-2026-06-10"
    assert parse(editor.get(link)).select("#day-2026-06-10")


def test_one_word_set_by_hand_makes_no_gaps(editor):
    own_edition("paper", [11])
    assert states(editor.get("/admin/"), "paper") == "random planned" + " random" * 5


def test_a_day_that_can_get_no_word_is_a_gap_unless_the_edition_has_not_begun(editor):
    paper = own_edition("paper")
    Word.objects.filter(word_list=paper.word_list).delete()
    Edition.objects.filter(pk=paper.pk).update(first_date=date(2026, 6, 12))
    assert states(editor.get("/admin/"), "paper") == "early early" + " gap" * 5


def test_bundled_editions_fold_away_behind_the_sites_own(editor, classic, set_site):
    def shown(selector):
        return [week["data-edition"] for week in parse(editor.get("/admin/")).select(selector)]

    assert shown("#coming > .week") == ["classic"]
    own_edition("paper")
    assert (shown("#coming > .week"), shown("#bundled .week")) == (["paper"], ["classic"])
    set_site(only_own_editions=True)
    assert shown(".week") == ["paper"]


def test_more_editions_take_no_more_queries(editor):
    def count():
        cache.clear_all()
        with CaptureQueriesContext(connection) as queries:
            editor.get("/admin/")
        return len(queries)

    own_edition("first", [10, 11, 12, 13])
    few = count()
    for number in range(3):
        own_edition(f"planned{number}", [10, 11, 12, 13])
        own_edition(f"random{number}")
    assert count() == few


def test_staff_see_only_what_they_may_open(editor, classic):
    Report.objects.create(word_list=classic.word_list, key="blurb")
    assert text(editor.get("/admin/"), "#reported-words strong") == "1 to review"
    user = User.objects.create_user("reader", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_word"))
    reader = Visitor()
    reader.force_login(user)
    page = reader.get("/admin/")
    assert not parse(page).select("#coming")
    for link in parse(page).select("#content a"):
        assert reader.get(link["href"]).status_code == 200, link


def test_the_admin_wears_the_sites_colour(editor, set_site):
    set_site(accent="#1d4f91")
    sheet = parse(editor.get("/admin/games/word/")).select_one("link[href*='accent.css']")
    assert "--accent: #1d4f91" in editor.get(sheet["href"]).text


def test_former_members_are_out_of_the_menus_but_keep_their_address(admin_client):
    assert "Former members" not in admin_client.get("/admin/").text
    assert admin_client.get("/admin/games/formermember/").status_code == 200


@pytest.mark.parametrize(("latitude", "is_folded"), [(None, True), (0.0, False)])
def test_latitude_is_folded_away_unless_the_word_is_a_place(editor, latitude, is_folded):
    Word.objects.update(latitude=latitude)
    page = parse(editor.get(f"/admin/games/word/{Word.objects.first().pk}/change/"))
    assert bool(page.select_one("#id_latitude").find_parent("details")) == is_folded
