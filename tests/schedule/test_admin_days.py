import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import call_command

from accounts.models import Player, User
from games import housekeeping, schedule
from games.models import Edition, Puzzle, Word
from tests.lists import ANSWERS, MISSES, make_list
from tests.visitor import Visitor, fields_of, parse, text


@pytest.fixture
def month(classic):
    return f"/admin/games/edition/{classic.pk}/schedule/"


def answers():
    return {each.date.day: each.answers[0][0] for each in Puzzle.objects.order_by("date")}


def words_on(response):
    return {word for word in ANSWERS if word in response.text}


def test_answers_are_hidden_until_revealed_and_open_ones_one_at_a_time(editor, month, pin):
    pin("cynic"), pin("knoll", "2026-06-20")
    assert words_on(editor.get(month)) - {"token"} == set()
    assert words_on(editor.get(f"{month}2026-06-20/")) - {"token"} == set()
    assert words_on(editor.get(f"{month}?reveal")) - {"token"} == {"knoll"}
    assert "cynic" in editor.get(f"{month}2026-06-10/?reveal").text


def test_pinning_and_dealing_again_are_in_the_history_without_the_word(editor, month):
    editor.post(f"{month}2026-06-20/", {"words": "Knoll"})
    assert answers() == {20: "knoll"}
    editor.post(f"{month}2026-06-20/", {"deal": ""})
    assert answers() != {20: "knoll"}
    history = [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")]
    assert history == ["Set the word for 2026-06-20.", "Picked a random word for 2026-06-20."]


@pytest.mark.parametrize("fields", [{"words": "cynic"}, {"deal": ""}])
def test_an_older_page_replaces_a_newer_pin_only_when_asked_again(editor, month, pin, fields):
    url, form = f"{month}2026-06-20/", "#content form"
    older_page = editor.drawn(url, form)
    pin("knoll", "2026-06-20")
    refused = older_page(**fields)
    assert "while your page was open" in text(refused, ".errornote")
    assert (answers(), "knoll" in refused.text) == ({20: "knoll"}, False)
    editor.post(url, fields_of(parse(refused).select_one(form)) | fields)
    assert answers() != {20: "knoll"}


def test_pinning_the_same_word_twice_is_no_conflict(editor, month):
    send = editor.drawn(f"{month}2026-06-20/", "#content form")
    assert [send(words="Knoll").status_code for _ in range(2)] == [302, 302]


@pytest.mark.parametrize("fields", [{"words": "knoll"}, {"deal": ""}])
def test_a_day_that_was_guessed_on_cannot_change(editor, month, puzzle, guest, fields):
    guest.play("crane")
    assert "already played" in text(editor.post(f"{month}2026-06-10/", fields), ".errornote")
    assert answers() == {10: "cynic"}


def test_past_days_show_players_win_rate_and_distribution(editor, month, puzzle):
    for words in [["cynic"], ["crane", "cynic"], ["geese", "cynic"], MISSES, ["crane"]]:
        Visitor().play(*words)
    assert "4 players, 75% won" in editor.get(month).text
    bars = parse(editor.get(f"{month}2026-06-10/")).select("progress")
    assert [bar["value"] for bar in bars] == ["1", "2", "0", "0", "0", "0"]


def test_the_schedule_follows_the_editions_permissions(month):
    staff, browser = User.objects.create_user("staff", is_staff=True), Visitor()
    browser.force_login(staff)
    assert browser.get(month).status_code == 403
    staff.user_permissions.add(Permission.objects.get(codename="view_edition"))
    assert browser.get(month).status_code == 200
    assert browser.post(f"{month}2026-06-20/", {"deal": ""}).status_code == 403


def test_blocking_a_word_deals_again_only_the_days_that_hold_it(classic, pin):
    pin("cynic"), pin("geese", "2026-06-12")
    schedule.deal_ahead(classic, 4)
    before = answers()
    Word.objects.filter(key__in=["cynic", "geese", before[14]]).update(role="blocked")
    schedule.follow_words(classic.word_list)
    assert {day for day, word in answers().items() if word != before[day]} == {10, 12, 14}


def test_new_words_get_their_chance_and_new_clues_reach_every_day(classic):
    classic.word_list = make_list("two", ["crane", "knoll"])
    classic.save()
    schedule.deal_ahead(classic, 4)
    Word.objects.create(word_list=classic.word_list, text="shake")
    schedule.follow_words(classic.word_list)
    assert "shake" in answers().values()
    Word.objects.update(clue="New")
    schedule.follow_words(classic.word_list)
    clues = [puzzle.deal.answers[0].clue for puzzle in Puzzle.objects.order_by("date")]
    assert clues == ["New"] * 6


def test_the_front_page_warns_of_a_quiet_scheduler_and_a_pool_about_to_repeat(
    editor, classic, clock
):
    def warnings():
        return [item.text for item in parse(editor.get("/admin/")).select("#warnings li")]

    assert "has not run yet" in warnings()[0]
    housekeeping.deal_days()
    assert warnings() == ["Classic: Its answers will repeat in 9 days. Add words to “En”."]
    Word.objects.update(role="answer")
    assert warnings() == []
    clock("2026-06-10 16:00")
    assert "has not run since 2026-06-10 12:00" in warnings()[0]


def test_looking_at_a_day_deals_nothing_and_none_comes_before_the_first(editor, month):
    assert "No word yet" in editor.get(f"{month}2026-07-01/").text
    assert not Puzzle.objects.exists()
    assert editor.get(f"{month}2025-12-31/").status_code == 404


@pytest.fixture
def biology(classic):
    words = make_list("biology", ["chlorophyll", "cell"], also_accepts=classic.word_list)
    edition = Edition.objects.create(slug="biology", name="Biology", word_list=words)
    return f"/admin/games/edition/{edition.pk}/schedule/"


def test_a_pin_that_is_not_in_the_list_asks_first_and_stays_marked(editor, biology):
    day = f"{biology}2026-06-20/"
    question = parse(editor.post(day, {"words": "chlorophyl"})).select_one(".day")
    assert "“chlorophyl” is not in the list “Biology”. Did you mean “chlorophyll”?" in question.text
    assert answers() == {}
    page = editor.post(day, fields_of(question) | {"confirm": "yes"}, follow=True)
    assert answers() == {20: "chlorophyl"}
    assert text(page, ".messagelist") == "Set the word for 2026-06-20 to “chlorophyl”."
    assert "Not in the list" in text(page, "[data-date='2026-06-20']")
    assert text(editor.get(day), ".warnings") == "Not in the list"


def test_a_pin_from_the_list_asks_nothing(editor, biology):
    page = editor.post(f"{biology}2026-06-20/", {"words": "cell"}, follow=True)
    assert answers() == {20: "cell"}
    assert "Not in the list" not in page.text


@pytest.mark.parametrize(("word", "is_warned"), [("chlorophyl", True), ("chlorophyll", False)])
def test_set_puzzle_pins_and_warns_of_a_word_that_the_list_lacks(biology, capsys, word, is_warned):
    call_command("set_puzzle", "biology", "2026-06-20", word)
    assert answers() == {20: word}
    assert ("Did you mean “chlorophyll”?" in capsys.readouterr().err) == is_warned


@pytest.mark.parametrize(("zone", "marked"), [("Pacific/Auckland", ["2026-06-11"]), ("", [])])
def test_the_schedule_marks_the_editors_today_and_never_the_servers(editor, month, zone, marked):
    editor.get("/")
    Player.objects.update(time_zone=zone)
    cells = parse(editor.get(month)).select(".schedule [aria-current]")
    assert [cell["data-date"] for cell in cells] == marked
