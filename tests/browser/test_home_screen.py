def test_it_can_be_installed_and_says_when_it_is_offline(device, puzzle):
    tab = device(service_workers="allow").begin()
    tab.evaluate("navigator.serviceWorker.ready")
    manifest = tab.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    assert (manifest["errors"], len(manifest["manifest"]["icons"])) == ([], 2)
    tab.play("crane")

    tab.context.set_offline(True)
    tab.reload()
    tab.expect("h1").to_have_text("You are offline")
    assert tab.violations() == []
    tab.context.set_offline(False)
    tab.get_by_role("link", name="Try again").click()
    tab.expect_row(0, "crane")
