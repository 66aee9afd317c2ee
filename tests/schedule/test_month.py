from datetime import date, timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games import schedule
from games.models import Game, Puzzle
from games.schedule.plans import PlannedDay, store_plan
from tests.visitor import Visitor, board, fields_of, leaks, parse, text

HTMX = {"HX-Request": "true"}
TODAY, COMING = date(2026, 6, 10), date(2026, 6, 20)
TEXTS = {"clue": "Hillock", "note": "Seen on our ramble.", "link": "https://example.com/walk"}
SECRETS = ["knoll", "Hillock", "ramble", "example.com"]


@pytest.fixture
def month(classic):
    return f"/admin/games/edition/{classic.pk}/schedule/"


@pytest.fixture
def planned(classic):
    store_plan(classic, [PlannedDay(COMING, ["knoll"], **TEXTS)])


def row_form(editor, page, day=COMING):
    """A day's form on this page, as a function that sends it as htmx does."""
    form = parse(page).select_one(f"#plan-{day}")
    return lambda **typed: editor.post(form["hx-post"], fields_of(form) | typed, headers=HTMX)


def stored(day=COMING):
    return PlannedDay.of(Puzzle.objects.get(date=day))


def test_a_day_is_planned_in_place_and_the_reply_shows_no_other(editor, month, puzzle):
    page = editor.get(month)
    assert text(page, "#gaps").startswith("20 days are not planned")
    reply = row_form(editor, page)(words="Knoll", **TEXTS)
    assert stored() == PlannedDay(COMING, ["knoll"], **TEXTS)
    assert [day["id"] for day in parse(reply).select(".day")] == ["day-2026-06-20"]
    assert text(reply, "#gaps").startswith("19 days")
    assert leaks(["cynic"], reply) == []


def test_the_month_promises_no_random_word_that_the_list_cannot_give(editor, month, classic):
    assert "a random word" in text(editor.get(month), "#gaps")
    classic.pool().delete()
    assert "no word" in text(editor.get(month), "#gaps")


def test_a_hidden_day_gives_nothing_away_and_keeps_its_texts(editor, month, planned):
    page = editor.get(f"{month}{COMING}/")
    assert leaks(SECRETS, editor.get(month), page) == []
    assert leaks(SECRETS, row_form(editor, page)(words="cat")) == []
    row_form(editor, page)(words="shake")
    assert stored() == PlannedDay(COMING, ["shake"], **TEXTS)


def test_a_refused_day_keeps_what_was_typed(editor, month):
    reply = row_form(editor, editor.get(month))(words="knoll", note="<b>Mine</b>", link="data:,x")
    assert "begins with https://" in text(reply, ".errornote")
    assert parse(reply).select_one("[name=note]").text == "<b>Mine</b>"
    assert not Puzzle.objects.exists()


def test_an_older_page_does_not_undo_a_newer_note(editor, month, planned):
    older = row_form(editor, editor.get(f"{month}?reveal"))
    assert [text(older(note="Newer"), ".done") != "" for _ in range(2)] == [True, True]
    refused = older(clue="Mound")
    assert "while your page was open" in text(refused, ".errornote")
    assert "Note: Newer" in " ".join(text(refused, ".outcome").split())
    assert (stored().clue, stored().note) == ("Hillock", "Newer")


def test_a_repeat_is_marked_on_both_days_until_it_is_mended(editor, month, planned):
    day = date(2026, 6, 21)
    reply = row_form(editor, editor.get(month), day)(words="knoll")
    assert text(reply, f"#warnings-{day}") == "“knoll” is also the word on June 20, 2026."
    assert text(reply, f"#warnings-{COMING}") == "Repeat"
    assert text(row_form(editor, reply, day)(words="shake"), f"#warnings-{COMING}") == ""


def test_a_played_days_note_can_be_corrected_but_not_its_clue(editor, month, puzzle, guest):
    guest.play("crane")
    send = row_form(editor, editor.get(f"{month}{TODAY}/?reveal"), TODAY)
    assert "already played" in text(send(clue="Doubter"), ".errornote")
    send(note="Corrected")
    assert (stored(TODAY).clue, stored(TODAY).note) == ("", "Corrected")


def test_texts_that_lost_their_word_are_marked(editor, month, classic, planned):
    schedule.deal_again(classic, COMING)
    assert "until you set its word" in text(editor.get(month), f"#warnings-{COMING}")


def test_a_plain_form_returns_to_its_day_and_reveals_no_more_than_before(editor, month, planned):
    for page, query in [(f"{month}{COMING}/?reveal", ""), (f"{month}?reveal", "&reveal=")]:
        reply = editor.drawn(page, f"#plan-{COMING}")(note="New")
        assert reply["Location"] == f"{month}?month=2026-06{query}#day-{COMING}"


def test_a_full_month_takes_as_many_queries_as_one_day(editor, month, classic):
    counts = []
    for days in [1, 1, 20]:
        store_plan(classic, [PlannedDay(TODAY + timedelta(n), ["zorbs"]) for n in range(days)])
        with CaptureQueriesContext(connection) as queries:
            editor.get(f"{month}?reveal")
        counts.append(len(queries))
    assert counts[2] <= counts[1]


def test_an_editor_plays_a_coming_day_and_nothing_is_stored(editor, month, planned):
    url = f"{month}{COMING}/play/"
    page = editor.get(url)
    assert text(page, "#clue") == "Hillock"
    assert leaks(["knoll", "ramble"], page, editor.guess("crane", url)) == []
    assert text(editor.guess("knoll", url), "#day-note") == TEXTS["note"]
    assert board(editor.get(url)) == ["crane ---Y-", "knoll GGGGG"]
    assert (Game.objects.count(), Puzzle.objects.get().is_started) == (0, False)
    assert board(editor.get(f"{url}?again", follow=True)) == []


def test_a_new_word_starts_the_preview_again(editor, month, planned, pin):
    editor.guess("crane", f"{month}{COMING}/play/")
    pin("shake", str(COMING))
    assert board(editor.get(f"{month}{COMING}/play/")) == []


def test_only_those_who_may_see_the_schedule_may_play_it(month, planned):
    url, staff, browser = f"{month}{COMING}/play/", User.objects.create_user("staff"), Visitor()
    assert browser.get(url).status_code == 302
    browser.force_login(staff)
    assert browser.post(url, {"guess": "knoll", "turn": 0}).status_code == 302
    User.objects.update(is_staff=True)
    assert browser.get(url).status_code == 403
    staff.user_permissions.add(Permission.objects.get(codename="view_edition"))
    assert browser.get(url).status_code == 200
    assert parse(browser.get(f"{month}?reveal")).select(".schedule input") == []
