import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.line import Line
from tests.browser.tab import PHONE, Tab

NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 15_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "No Chromium on PATH for the browser tests"
        )
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def device(browser, live_server, transactional_db):
    """Opens a new phone with cookies of its own. Any script or policy error fails the test."""
    contexts, errors = [], []

    def device(**options):
        defaults = {"viewport": PHONE, "timezone_id": "UTC", "reduced_motion": "reduce"}
        context = browser.new_context(base_url=live_server.url, **defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on(
            "console", lambda line: "Security Policy" in line.text and errors.append(line.text)
        )
        contexts.append(context)
        return Tab(context.new_page())

    yield device
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def tab(device, puzzle):
    """Today's game, with the help closed."""
    return device().begin()


@pytest.fixture
def line(live_server):
    server = live_server.thread.httpd
    line = Line(server.get_app())
    server.set_app(line)
    yield line
    server.set_app(line.site)
