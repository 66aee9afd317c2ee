def test_two_friends_share_a_league(device, tab):
    tab.goto("/leagues/new/")
    assert tab.violations() == []
    tab.get_by_label("Name of the league").fill("Family")
    tab.get_by_label("Your nickname").fill("Ada")
    tab.keyboard.press("Enter")
    league, friend = tab.locator("#invite").inner_text(), device()

    friend.goto(league)
    friend.get_by_label("Your nickname").fill("Bo")
    friend.get_by_role("button", name="Join").click()
    friend.begin().play("crane", "cynic")

    tab.reload()
    tab.expect("#standings tbody th").to_have_text(["Bo", "Ada"])
    tab.expect(".glimpses small").to_have_count(0)
    assert (tab.violations(), tab.overflows()["x"]) == ([], False)
    tab.get_by_role("link", name="Manage the league").click()
    assert tab.violations() == []


def test_a_friend_takes_a_challenge(device, tab):
    tab.goto("/challenges/new/")
    tab.get_by_label("Your word").fill("Bartholomew")
    tab.keyboard.press("Enter")
    friend = device().begin(tab.locator("#invite").inner_text())
    assert friend.overflows() == {"x": False, "y": False}
    friend.play("bartholomew")
    friend.get_by_label("Tell them who you are").fill("Bo")
    assert friend.violations() == []
    friend.keyboard.press("Enter")
    friend.expect("#status").to_contain_text("Saved")

    tab.reload()
    tab.expect(".glimpses bdi").to_have_text("Bo")
    assert tab.violations() == []
