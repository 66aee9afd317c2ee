from datetime import date

import pytest

from games.models import Game, Puzzle
from games.schedule.plans import PlannedDay, store_plan

DAY = "#day-2026-06-20"


@pytest.fixture
def open_month(device, editor, classic):
    def open_month(**options):
        tab = device(session_of=editor, **options)
        tab.goto(f"/admin/games/edition/{classic.pk}/schedule/")
        return tab

    return open_month


def test_an_editor_plans_a_day_in_place_and_plays_it(open_month):
    tab = open_month()
    tab.locator("#words-2026-06-21").fill("half-typed")
    tab.locator("#words-2026-06-20").fill("zorbs")
    tab.locator("#note-2026-06-20").fill("They roll.")
    tab.keyboard.press("Enter")
    tab.get_by_role("button", name="Use it anyway").click()
    tab.expect(f"{DAY} .done").to_contain_text("zorbs")
    tab.expect("#announcement").to_contain_text("zorbs")
    tab.expect("#words-2026-06-20").to_be_focused()
    tab.expect("#words-2026-06-21").to_have_value("half-typed")
    assert not tab.overflows()["x"]
    assert tab.violations() == []

    asked = []
    tab.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    tab.locator(f"{DAY} .play").click()
    tab.play("zorbs")
    tab.expect("#day-note").to_have_text("They roll.")
    assert tab.violations() == []
    assert (asked, Game.objects.count()) == (["beforeunload"], 0)


def test_a_word_set_by_hand_is_given_up_only_after_a_question(open_month, pin):
    pin("knoll", "2026-06-20")
    tab, asked = open_month(), []
    tab.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    tab.locator(f"{DAY} .reveal").click()
    tab.locator("#deal-2026-06-20").click()
    tab.expect(f"{DAY} .status").to_have_text("Picked at random")
    assert asked == ["Replace the word that was set for June 20 with a random one?"]


def test_a_failed_save_says_why_and_keeps_the_typing(open_month, classic, editor):
    store_plan(classic, [PlannedDay(date(2026, 6, 20), ["knoll"])])
    tab = open_month(viewport={"width": 1280, "height": 800})
    tab.locator(f"{DAY} .reveal").click()
    tab.locator("#clue-2026-06-20").fill("A hill")
    tab.context.set_offline(True)
    tab.keyboard.press("Enter")
    tab.expect(f"{DAY} .errornote").to_contain_text("Check your connection")
    tab.context.set_offline(False)
    editor.logout()
    tab.keyboard.press("Enter")
    tab.expect(f"{DAY} .errornote").to_contain_text("signed out")
    tab.expect("#clue-2026-06-20").to_have_value("A hill")
    assert Puzzle.objects.get().clue == ""
