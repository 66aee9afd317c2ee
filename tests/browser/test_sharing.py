import pytest

GRID = "Soldle #161 2/6\n\n🟩⬛⬛🟨⬛\n🟩🟩🟩🟩🟩"


@pytest.fixture
def finish(device, puzzle):
    def finish(script="", **options):
        tab = device(
            color_scheme="dark", permissions=["clipboard-read", "clipboard-write"], **options
        )
        tab.add_init_script(script)
        tab.begin().play("crane", "cynic")
        tab.get_by_role("button", name="Share").click()
        return tab

    return finish


def test_share_copies_a_grid_in_the_devices_theme(finish):
    tab = finish()
    tab.expect("soldle-share p").to_contain_text("Copied")
    assert tab.evaluate("navigator.clipboard.readText()") == GRID


@pytest.mark.parametrize(
    "script",
    [
        "delete Navigator.prototype.clipboard",
        "navigator.clipboard.writeText = () => Promise.reject(new Error())",
    ],
)
def test_without_a_clipboard_the_text_is_shown_and_nothing_claims_copied(finish, script):
    tab = finish(script)
    tab.expect("#share-text").to_be_visible()
    assert tab.evaluate("getSelection().toString()") == GRID
    assert "copied" not in tab.locator("#result").inner_text().lower()


@pytest.mark.parametrize("is_phone", [True, False])
def test_a_phone_opens_its_share_sheet_and_a_desktop_copies(finish, is_phone):
    tab = finish("navigator.share = async (data) => { window.shared = data }", has_touch=is_phone)
    assert tab.evaluate("window.shared") == ({"text": GRID} if is_phone else None)
    tab.expect("soldle-share p").to_have_text("" if is_phone else "Copied. Paste it anywhere.")
