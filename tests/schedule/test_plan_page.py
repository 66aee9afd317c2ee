from datetime import date

import pytest

from games.models import Edition, Puzzle
from games.schedule.plans import PlannedDay, store_plan
from tests.visitor import parse

FIRST = date(2026, 7, 1)
PLAN = "date,word,clue\n2026-07-01,knoll,<b>A hill</b>\n2026-07-03,knoll,Again"
IMPORT = "/admin/games/wordlist/import/"


@pytest.fixture
def url(classic):
    return f"/admin/games/edition/{classic.pk}/plan/"


def send(client, url, page, **more):
    """Posts the page's form as a browser does."""
    fields = {}
    for field in page.select("#content form :is(input, select)[name]:not([type=submit])"):
        if field.name == "select":
            fields[field["name"]] = field.select_one("[selected]")["value"]
        elif field["type"] not in ("checkbox", "radio") or field.has_attr("checked"):
            fields[field["name"]] = field.get("value", "on")
    reply = client.post(url, fields | more)
    return client.get(reply["Location"]) if "Location" in reply else reply


def pinned():
    days = Puzzle.objects.filter(is_pinned=True).order_by("date")
    return {day.date: day.deal.answers[0].text for day in days}


def test_the_preview_shows_the_month_and_saving_twice_undoes_nothing(admin_client, classic, url):
    page = parse(admin_client.post(url, {"pasted": PLAN}))
    assert "<b>A hill</b>" in page.select_one("#day-2026-07-01").text
    assert "random word" in page.select_one("#day-2026-07-02").text
    assert "also the word" in page.select_one("#day-2026-07-03 .warning").text
    assert not pinned()
    send(admin_client, url, page, confirm="")
    assert pinned() == {FIRST: "knoll", date(2026, 7, 3): "knoll"}
    store_plan(classic, [PlannedDay(FIRST, ["cynic"])])
    send(admin_client, url, page, confirm="")
    assert pinned()[FIRST] == "cynic"
    assert b"2026-07-03,knoll,Again" in admin_client.get(f"{url[:-1]}.csv").content


def test_a_day_that_changed_since_the_preview_is_shown_first(admin_client, classic, url):
    page = parse(admin_client.post(url, {"pasted": PLAN}))
    store_plan(classic, [PlannedDay(FIRST, ["cynic"])])
    page = parse(send(admin_client, url, page, confirm=""))
    assert pinned() == {FIRST: "cynic"}
    assert "Replaces" in page.select_one("#day-2026-07-01").text
    assert "cynic" not in page.text
    send(admin_client, url, page, confirm="")
    assert pinned()[FIRST] == "knoll"


def test_a_played_day_stops_the_whole_plan(admin_client, url, puzzle, guest):
    guest.play("crane")
    before = pinned()
    page = parse(admin_client.post(url, {"pasted": f"{PLAN}\n2026-06-10,knoll"}))
    assert "already played" in page.select_one("#day-2026-06-10 .error").text
    assert not page.select("[name=confirm]")
    send(admin_client, url, page, confirm="")
    assert pinned() == before


def test_a_start_that_was_never_previewed_is_previewed_first(admin_client, url):
    page = parse(admin_client.post(url, {"pasted": "knoll\ncynic"}))
    page = parse(send(admin_client, url, page, confirm="", start="2026-07-01"))
    assert not pinned()
    send(admin_client, url, page, confirm="")
    assert pinned() == {FIRST: "knoll", date(2026, 7, 2): "cynic"}


def test_a_dated_import_leads_to_the_lists_edition(admin_client, classic):
    page = parse(admin_client.post(IMPORT, {"pasted": PLAN, "word_list": classic.word_list_id}))
    page = parse(admin_client.get(page.select_one("#planning a")["href"]))
    assert "knoll" in page.select_one("#day-2026-07-01").text


def test_a_dated_import_becomes_a_new_daily_game(admin_client):
    sheet = "Datum;Wort;Hinweis\n01.07.2026;knoll;A hill\n02.07.2026;cynic;A doubter"
    page = parse(admin_client.post(IMPORT, {"pasted": sheet, "name": "Post", "language": "en"}))
    page = parse(send(admin_client, IMPORT, page, plan=""))
    url = page.select_one("#preview")["action"]
    assert "could be July 1 or January 7" in page.select_one("#date-order").text
    page = parse(send(admin_client, url, page, date_order="dmy"))
    assert not Edition.objects.exists()
    for _ in range(2):
        send(admin_client, url, page, confirm="")
    assert Edition.objects.values_list("slug", "first_date").get() == ("post", FIRST)
    assert pinned() == {FIRST: "knoll", date(2026, 7, 2): "cynic"}


def test_a_column_that_is_made_the_note_is_not_left_in_the_list_as_a_clue(admin_client, guest):
    sheet = "Date,Word,Description\n2026-06-10,knoll,Knoll comes from Old English"
    page = parse(admin_client.post(IMPORT, {"pasted": sheet, "name": "Post", "language": "en"}))
    page = parse(send(admin_client, IMPORT, page, plan=""))
    url = page.select_one("#preview")["action"]
    send(admin_client, url, parse(send(admin_client, url, page, column_2="note")), confirm="")
    assert "Old English" not in guest.get("/play/post/").text
    assert "Old English" in guest.play("knoll", url="/play/post/").text


def test_staff_without_the_permission_neither_plan_nor_download(client, django_user_model, url):
    client.force_login(django_user_model.objects.create_user("ada", is_staff=True))
    for address in (url, f"{url[:-1]}.csv", "/admin/games/edition/plan/list/1/"):
        assert client.get(address).status_code == 403
