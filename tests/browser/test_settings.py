import pytest

from accounts.models import Player


def open_dialog(tab):
    tab.get_by_role("button", name="Settings").click()


@pytest.fixture(params=["dialog", "page"])
def form(request, tab):
    """A tab with the settings open."""
    if request.param == "dialog":
        open_dialog(tab)
    else:
        tab.goto("/settings/")
    tab.expect("#settings-form").to_be_visible()
    return tab


def test_settings_apply_at_once_and_are_kept(form):
    form.expect("#settings-form button").to_be_hidden()
    form.get_by_label("Dark").check()
    form.get_by_label("Small letters").check()
    form.expect("html[data-theme=dark][data-small-letters]").to_have_count(1)
    form.expect("#settings-note").to_have_text("Saved")
    form.wait_for_function(
        "() => JSON.parse(document.forms['settings-form'].shown.value).small_letters"
    )
    form.goto("/")
    form.expect("html").to_have_attribute("data-theme", "dark")
    form.expect("#r0-0 soldle-tile:first-child").to_have_css("text-transform", "none")
    form.expect("[data-key=q]").to_have_css("text-transform", "none")


def test_a_change_that_could_not_be_sent_says_so_and_goes_back(form, line):
    form.get_by_label("High contrast").check()
    form.expect("#settings-note").to_have_text("Saved")
    with line.down("/settings/"):
        form.get_by_label("Dark").click()
        form.expect("#settings-note").to_contain_text("Not saved")
    form.expect("[name=theme][value=auto]").to_be_checked()
    form.expect("html[data-theme=auto][data-high-contrast]").to_have_count(1)


def test_an_older_tab_does_not_undo_a_newer_choice(form, line):
    with line.down("stamp="):
        newer = form.sibling("/settings/")
        newer.get_by_label("Small letters").check()
        newer.expect("#settings-note").to_have_text("Saved")
        form.get_by_label("Dark").check()
        form.expect("#settings-note").to_have_text("Saved")
    assert Player.objects.values_list("theme", "small_letters").get() == ("dark", True)


def test_a_dialog_that_could_not_be_fetched_says_so_and_tries_again(tab, line):
    with line.down("/settings/"):
        open_dialog(tab)
        tab.expect("#settings-wait").to_have_text("The settings need a connection.")
    tab.keyboard.press("Escape")
    tab.locator("[data-opens=settings]").press("Enter")
    tab.expect("#settings-form").to_be_visible()
    tab.expect("#settings-wait").to_be_empty()


def test_an_open_dialog_follows_a_change_made_elsewhere(tab):
    open_dialog(tab)
    tab.expect("[name=small_letters]").not_to_be_checked()
    Player.objects.update(small_letters=True)
    tab.look_again()
    tab.expect("[name=small_letters]").to_be_checked()
    tab.expect("html[data-small-letters]").to_have_count(1)
