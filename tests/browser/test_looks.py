import pytest


@pytest.mark.parametrize("contrast", [False, True])
@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_nothing_on_the_board_help_settings_or_result(tab, theme, contrast):
    tab.get_by_role("button", name="Settings").click()
    tab.get_by_label(theme).check()
    tab.get_by_label("High contrast").set_checked(contrast)
    assert tab.violations() == []
    tab.keyboard.press("Escape")
    tab.play("crane")
    tab.enter("xxxxx")
    tab.expect(".message").to_be_visible()
    assert tab.violations() == []
    tab.get_by_role("button", name="Help").click()
    assert tab.violations() == []
    tab.reload()
    tab.play("cynic")
    tab.expect("#verdict").to_be_focused()
    assert tab.violations() == []


@pytest.mark.parametrize(
    ("width", "height", "tile"), [(360, 640, 55), (375, 553, 44), (640, 360, 40)]
)
def test_the_game_fits_a_phone_and_messages_cover_no_tile(device, puzzle, width, height, tile):
    tab = device(viewport={"width": width, "height": height}).begin()
    tab.enter("xxxxx")
    message = tab.locator(".message").bounding_box()
    first = tab.locator("#r0-0 soldle-tile").first.bounding_box()
    assert tab.overflows() == {"x": False, "y": False}
    assert first["width"] >= tile
    board = tab.locator("soldle-board").bounding_box()
    is_above = message["y"] + message["height"] <= board["y"]
    assert is_above or message["x"] >= board["x"] + board["width"]
