import pytest


@pytest.mark.parametrize("scripted", [True, False])
def test_a_french_first_visit_leads_to_the_french_game_and_stays_there(
    device, puzzle, language, scripted
):
    language("fr", "aimez")
    tab = device(locale="fr", java_script_enabled=scripted)
    tab.goto("/")
    if scripted:
        tab.expect("#help [value=fr]").to_be_in_viewport(ratio=1)
        assert tab.violations() == []
    tab.get_by_role("button", name="Jouer en français").click()
    tab.expect("soldle-game").to_have_attribute("edition", "fr")
    tab.expect("#help").to_be_hidden()
    tab.goto("/play/classic/")
    tab.expect("soldle-game").to_have_attribute("edition", "classic")
    tab.locator(".brand").click()
    tab.expect("soldle-game").to_have_attribute("edition", "fr")
    manifest = tab.context.new_cdp_session(tab.page).send("Page.getAppManifest")["manifest"]
    assert manifest["startUrl"].endswith("/?home=fr")


@pytest.mark.parametrize("guesses", [[], ["crane"]])
def test_following_the_boards_link_to_ones_language_is_a_choice_too(
    device, puzzle, language, guesses
):
    language("fr", "aimez")
    tab = device(locale="fr")
    tab.goto("/")
    tab.keyboard.press("Escape")
    tab.play(*guesses)
    tab.click("#offer")
    tab.expect("soldle-game").to_have_attribute("edition", "fr")
    tab.goto("/")
    tab.expect("soldle-game").to_have_attribute("edition", "fr")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_hub_unfolds_other_languages_and_shares_the_day(device, editions, language, scheme):
    language("fr", "aimez")
    tab = device(color_scheme=scheme, permissions=["clipboard-read", "clipboard-write"]).begin()
    tab.play("cynic")
    tab.goto("/play/")
    tab.expect("a[href='/play/fr/']").to_be_hidden()
    tab.get_by_text("Other languages").click()
    tab.expect("a[href='/play/fr/']").to_be_visible()
    assert (tab.violations(), tab.overflows()["x"]) == ([], False)
    tab.get_by_role("button", name="Share my day").click()
    tab.expect("soldle-share [role=status]").to_have_text("Copied. Paste it anywhere.")
    assert tab.evaluate("navigator.clipboard.readText()").endswith("☀️ 1/6 Classic")
