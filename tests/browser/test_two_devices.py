from accounts.models import User
from games.models import Game

PASSWORD = "correct horse"


def sign_in(tab):
    tab.goto("/accounts/login/")
    tab.locator("[name=login]").fill("ada")
    tab.locator("[name=password]").fill(PASSWORD)
    tab.keyboard.press("Enter")
    tab.wait_for_url(lambda url: "/login/" not in url)
    tab.goto("/")


def test_a_game_goes_from_phone_to_laptop_and_back(device, tab):
    User.objects.create_user("ada", password=PASSWORD)
    phone, laptop = tab, device(viewport={"width": 1280, "height": 800})
    phone.play("crane")
    sign_in(phone), sign_in(laptop)
    laptop.expect_row(0, "crane")
    laptop.play("cecum")
    laptop.get_by_role("button", name="Settings").click()
    laptop.get_by_label("Dark").check()
    laptop.expect("#settings-note").to_have_text("Saved")

    phone.keyboard.type("cy")
    phone.look_again()
    phone.expect_row(1, "cecum")
    phone.expect("html").to_have_attribute("data-theme", "dark")
    phone.play("nic")
    laptop.keyboard.press("Escape")
    laptop.look_again()
    laptop.expect("#result[data-outcome=won]").to_be_visible()
    assert Game.objects.get().turn_count == 3


def test_a_tab_from_before_a_sign_in_still_plays(tab, line):
    User.objects.create_user("ada", password=PASSWORD)
    tab.play("crane")
    with line.down("stamp="):
        sign_in(tab.sibling())
        tab.play("cecum")
    assert User.objects.get().player.games.get().turn_count == 2


def test_the_stats_pages_are_accessible_and_fit_a_phone(tab):
    tab.play("cynic")
    for url in ["/stats/", "/stats/delete/", "/settings/", "/help/", "/nowhere/", "/stats/import/"]:
        tab.goto(url)
        assert (tab.violations(), tab.overflows()["x"]) == ([], False)
    tab.get_by_label("Last day you played the other game").fill("2026-06-09")
    tab.get_by_label("Games played").fill("9")
    tab.get_by_label("Games won").fill("9")
    tab.get_by_role("button", name="Preview").click()
    assert tab.violations() == []
    tab.get_by_role("button", name="Import").click()
    tab.expect("[data-stat=played]").to_have_text("10")
