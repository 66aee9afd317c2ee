from tests.words.test_added_languages import ADD, WELSH


def test_an_admin_adds_welsh_and_a_player_wins_its_game_on_a_phone(device, admin_client):
    editor = device(session_of=admin_client)
    editor.goto(ADD)
    editor.fill("[name=letters]", "a b b")
    editor.expect("#drawn").to_contain_text("“b” is listed twice.")
    for name, value in WELSH.items():
        editor.fill(f"[name={name}]", value)
    editor.expect("#drawn .keys:first-child").to_have_text("CHDDFFNGLLPHRHTH")
    assert not editor.overflows()["x"]
    editor.click("[name=_save]")
    editor.fill("[name=pasted]", "llyfrgell")
    editor.click("[value=Preview]")
    editor.click("[value=Import]")
    editor.fill("[name=name]", "Gair")
    editor.click("[name=_save]")

    player = device()
    player.goto(editor.get_attribute("#players-link", "href"))
    player.keyboard.press("Escape")  # after a tap on the help, one on LL would be a double tap
    for key in ["ll", "y", "f", "r", "g", "e", "ll"]:
        player.click(f"[data-key='{key}']")
    assert player.overflows() == {"x": False, "y": False}
    player.click("[data-key=Enter]")
    player.expect("#r0-0 [state=correct]").to_have_count(7)
    player.expect("#answer").to_have_text("llyfrgell")
