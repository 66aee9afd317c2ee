"""A word set as its owner sees it."""

import pytest

from games.sets import pupils
from tests.sets.conftest import make_set, teacher  # noqa: F401
from tests.sets.owner.conftest import guess, owner  # noqa: F401

LIST = "because - For the reason that\nr2d2 - A robot\nfriend - Someone you like"


@pytest.fixture
def phone(device, owner):  # noqa: F811
    """The teacher's, signed in."""
    return device(session_of=owner)


def give_name(tab, name):
    tab.fill("[name=nickname]", name)
    tab.keyboard.press("Enter")
    tab.expect("#guess-form").to_be_attached()


def next_word(tab):
    tab.click("#next-step")
    tab.expect("#progress").to_have_text("2 of 2")


def test_a_pasted_list_is_played_by_three_pupils_and_reported_live(device, phone):
    phone.goto("/play/")
    phone.click("text=Play together")
    phone.click("text=Create a word set")
    phone.fill("[name=name]", "Week 3")
    phone.fill("[name=words]", LIST)
    phone.click("text=Game rules")
    phone.fill("[name=tries]", "2")
    phone.click("#save")
    phone.expect("#problem-2").to_contain_text("“r2d2” has “2”")
    phone.click("#accept")
    invite, code = phone.get_attribute("#invite", "href"), phone.inner_text("#code")

    tablet = device()
    tablet.goto("http://" + phone.inner_text(".by-code b"))
    tablet.fill("[name=code]", code.lower())
    tablet.keyboard.press("Enter")
    give_name(tablet, "Ana")
    tablet.play("becuase", "because")
    next_word(tablet)
    tablet.play("friend")
    tablet.click("#next-step")
    tablet.expect("#found").to_have_text("You found 2 of 2.")
    tablet.click("text=Not you?")
    give_name(tablet, "Ben")
    tablet.play("becuase", "becorse")
    at_home = device()
    at_home.goto(invite)
    give_name(at_home, "Cy")
    at_home.wait_for_load_state()
    at_home.click("#hint")
    at_home.expect("#hints").to_be_attached()
    at_home.play("because")
    next_word(at_home)
    at_home.play("freind")

    phone.expect(".results tbody tr").to_have_text(["Ana 21", "Ben ✕–", "Cy 1?!"])
    phone.expect("#needing-help li").to_have_text(["Cy Stuck on: friend", "Ben Missed: 1"])
    phone.expect("#hardest").to_contain_text("becuase ×2")
    assert (phone.violations(), phone.overflows()["x"]) == ([], False)
    phone.click(".results >> text=Ben")
    phone.expect("soldle-row").to_have_count(2)


def test_the_live_report_keeps_its_readers_place_and_rests_while_hidden(phone, make_set):  # noqa: F811
    word_set = make_set(*(first + second for first in "abc" for second in "defg"))
    ana = pupils.join(word_set, "Ana")
    phone.set_viewport_size({"width": 360, "height": 400})
    phone.clock.install()
    phone.goto(word_set.get_absolute_url())
    phone.click("summary:text('Delete set')")
    phone.focus(".results a")
    phone.locator(".results").evaluate("table => table.scrollIntoView()")
    phone.locator(".results").evaluate("table => table.scrollLeft = 120")
    place = phone.locator(".results tbody").bounding_box()

    guess(ana, "ad", "ax", "ay", "az")  # which puts her above the table, among those who need help
    phone.clock.run_for(3000)
    phone.expect(".results .stuck").to_have_count(1)
    phone.expect(".results a").to_be_focused()
    phone.expect("details[open]").to_have_count(1)
    assert phone.locator(".results tbody").bounding_box() == pytest.approx(place, abs=1)

    phone.context.set_offline(True)
    phone.look_again()
    phone.expect("#offline").to_contain_text("Could not update the results")
    phone.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    phone.evaluate("addEventListener('htmx:beforeRequest', () => (window.asked = true))")
    phone.clock.run_for(60_000)
    assert not phone.evaluate("window.asked")

    phone.context.set_offline(False)
    phone.context.clear_cookies()
    phone.evaluate("delete document.hidden")
    phone.look_again()
    phone.wait_for_url("**/accounts/login/**")


def test_a_preview_is_swapped_corrected_and_accepted_on_the_narrowest_phone(phone):
    phone.set_viewport_size({"width": 320, "height": 568})
    phone.goto("/sets/new/")
    phone.fill("[name=name]", "Week 3")
    phone.fill("[name=words]", "martes - Tuesday\nhelado - ice cr3am\ngato - cat")
    phone.click("text=Preview words")
    phone.click("#swap")
    phone.expect("[aria-invalid]").to_have_value("ice cr3am")
    assert (phone.violations(), phone.overflows()["x"]) == ([], False)
    phone.get_by_label("Word 2").fill("ice cream")
    phone.keyboard.press("Enter")
    phone.expect(".word-list li").to_have_text(["Tuesday martes", "ice cream helado", "cat gato"])


def test_a_file_too_large_to_send_costs_nothing_that_was_typed(phone):
    phone.goto("/sets/new/")
    phone.fill("[name=name]", "Week 3")
    photo = {"name": "list.jpg", "mimeType": "image/jpeg", "buffer": bytes(300_000)}
    phone.set_input_files("[name=file]", photo)
    phone.click("#save")
    phone.expect("#too-large").to_be_focused()
    phone.fill("[name=words]", "because\nfriend")
    phone.click("#save")
    phone.expect("h1").to_have_text("Week 3")
