def test_it_can_be_installed_and_says_when_it_is_offline(device, puzzle):
    tab = device(service_workers="allow").begin()
    tab.evaluate("navigator.serviceWorker.ready")
    manifest = tab.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    assert (manifest["errors"], len(manifest["manifest"]["icons"])) == ([], 2)

    tab.context.set_offline(True)
    tab.goto("/stats/")
    tab.expect("h1").to_have_text("You are offline")
    assert tab.violations() == []
    tab.context.set_offline(False)
    tab.expect("footer").to_be_visible()  # with no tap
