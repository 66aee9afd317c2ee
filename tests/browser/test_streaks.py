import pytest

from accounts.models import Player
from tests.pasts import give_past


@pytest.fixture
def regular(tab, classic):
    """The tab, once its player has played these days up to yesterday."""

    def regular(days):
        give_past(Player.objects.get().pk, classic, days)
        tab.reload()
        return tab

    return regular


def test_a_milestone_leads_the_result_and_brings_its_badge(regular):
    tab = regular("4" * 29)
    tab.expect("#streak b").to_have_text("29")
    assert tab.overflows() == {"x": False, "y": False}
    tab.play("crane", "candy", "cynic")
    tab.expect("#lead b").to_have_text("A 30-day streak!")
    tab.expect("#streak b").to_have_text("30")
    tab.expect("#ending [name=share]").to_be_in_viewport(ratio=1)
    assert tab.violations() == []

    tab.goto("/stats/badges/")
    tab.expect("[data-badge=streak-30][data-earned]").to_be_visible()
    tab.expect("[data-badge=streak-100] .way").to_have_text("30/100")
    assert tab.violations() == []


def test_a_frozen_day_keeps_the_streak_and_shows_in_the_calendar(regular):
    tab = regular("3454345.")
    tab.expect("#streak b").to_have_text("7")
    tab.play("cynic")
    tab.expect("#ending").to_have_accessible_description(
        "Your streak is safe A freeze covered June 9."
    )
    tab.expect("#streak b").to_have_text("8")

    tab.goto("/stats/")
    tab.expect("[data-stat=freezes]").to_have_text("0")
    tab.expect(".calendar [data-frozen]").to_have_text("9 Freeze used")
    tab.expect("#trend polyline").to_be_visible()
    assert tab.violations() == []


def test_the_archive_marks_a_newcomers_own_today_and_the_open_day_before(device, classic):
    tab = device(timezone_id="Pacific/Kiritimati")
    urls = []
    tab.on("request", lambda request: urls.append(request.url))
    tab.goto("/play/classic/archive/", wait_until="commit")
    tab.expect(".calendar [aria-current]").to_have_text("11")
    tab.expect(".calendar [data-still-open]").to_have_text("10 Still counts")
    tab.wait_for_load_state()
    assert tab.violations() == []
    assert [url for url in urls if "badges" in url] == []
