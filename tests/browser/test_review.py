from datetime import date

import pytest

from games import schedule
from games.models import Edition
from tests.lists import MISSES, make_list
from tests.visitor import Visitor

TODAY = date(2026, 6, 10)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_result_leads_to_a_review_that_fits_a_phone(device, puzzle, scheme):
    for words in (MISSES, ["cynic"], ["geese", "crane", "candy", "cynic"]):
        Visitor().play(*words)
    tab = device(color_scheme=scheme).begin()
    tab.play("geese", "candy", "cynic")
    tab.get_by_role("link", name="Review").click()
    tab.expect("#steps li").to_have_count(3)
    tab.expect("#chart .own circle").to_have_count(4 + 1)  # and one in its key
    tab.expect("#crowd p").to_have_text("You did better than 66% of 3 players.")
    assert not tab.overflows()["x"]
    assert tab.violations() == []


def test_twelve_tiles_fit_across_a_phone(device, classic):
    words = make_list("long", ["commonwealth", "championship"], is_public=True)
    edition = Edition.objects.create(slug="long", name="Long", word_list=words, first_date=TODAY)
    schedule.pin(edition, TODAY, ["commonwealth"])
    tab = device().begin("/play/long/")
    tab.play("championship", "commonwealth")
    tab.locator("#review").click()
    card = tab.locator("#steps li").first.bounding_box()
    last = tab.locator("#steps li").first.locator("soldle-tile").last.bounding_box()
    assert last["x"] + last["width"] < card["x"] + card["width"]
    assert last["width"] == pytest.approx(last["height"], abs=1)


def test_skill_and_luck_stay_level_under_their_russian_labels(device, puzzle):
    tab = device(locale="ru").begin()
    tab.play("cynic")
    tab.click("#review")
    tab.wait_for_load_state()
    skill, luck = (tab.locator(f"#steps .{name} dd").bounding_box() for name in ("skill", "luck"))
    assert skill["y"] == luck["y"]
