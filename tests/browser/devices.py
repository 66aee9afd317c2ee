"""Chromium, and the phones that a test opens in it."""

import contextlib
import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE, Tab

FULL = ["chromium", "chromium-browser", "google-chrome", "chrome"]
SHELL = "chromium-headless-shell"
"""The same engine without the browser's windows or notifications. It opens pages more cheaply."""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 15_000

expect.set_options(timeout=PATIENCE_MS)


@contextlib.contextmanager
def chromium(playwright, names=(SHELL, *FULL)):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "No Chromium on PATH for the browser tests"
        )
    browser = playwright.chromium.launch(executable_path=path, args=QUIET)
    yield browser
    browser.close()


@contextlib.contextmanager
def devices(browser, **shared):
    """Opens a new phone with cookies of its own. Any script or policy error fails the test."""
    contexts, errors = [], []

    def device(session_of=None, **options):
        """`session_of` is a test client, whose session the phone then shares."""
        defaults = {"viewport": PHONE, "timezone_id": "UTC", "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | shared | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on(
            "console", lambda line: "Security Policy" in line.text and errors.append(line.text)
        )
        if session_of:
            key = session_of.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": key, "url": shared["base_url"]}])
        contexts.append(context)
        return Tab(context.new_page())

    yield device
    for context in contexts:
        context.close()
    assert errors == [], errors
