"""Real WebKit and Firefox, at a phone's width. Debian's packages bring all that drives them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.engines.phone import HEIGHT, WIDTH, Phone

# Marionette turns off Firefox's background services. With no names resolved, none can be missed.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "gfx.webrender.all": False,
    "widget.gtk.overlay-scrollbars.enabled": True,
}


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {names[0]} on PATH")
    return path


@contextmanager
def firefox(folder):
    driver = Marionette(
        app="fxdesktop",
        bin=program("firefox-esr", "firefox"),
        port=0,
        headless=True,
        prefs=FIREFOX_PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder),
    )
    try:
        driver.start_session()
        # The window cannot be as narrow as a phone, but the page within it can.
        with driver.using_context("chrome"):
            size = f"width: {WIDTH}px; height: {HEIGHT}px"
            driver.execute_script(f"gBrowser.selectedBrowser.style.cssText = '{size}'")
        yield Phone(driver, driver.navigate)
    finally:
        driver.cleanup()


@contextmanager
def display():
    """A screen that nobody sees, by its X name."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    path = program("WebKitWebDriver")
    # The toolbar's buttons would keep the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; margin: 0; padding: 0 }")
    with display() as name:
        environment = {
            "DISPLAY": name,
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "XDG_CONFIG_HOME": str(folder),
        }
        service = webdriver.WebKitGTKService(path, env=os.environ | environment)
        with webdriver.WebKitGTK(service=service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_rect(width=WIDTH, height=HEIGHT + toolbar)
            yield Phone(driver, driver.get)


@pytest.fixture(scope="session", params=["webkit", "firefox"])
def engine(request, tmp_path_factory):
    start = {"webkit": webkit, "firefox": firefox}[request.param]
    with start(tmp_path_factory.mktemp("engine")) as phone:
        yield phone


@pytest.fixture
def phone(engine, live_server, transactional_db):
    """The browser, on the site, with no cookies."""
    engine.site = live_server.url
    engine.goto("/help/")
    engine.driver.delete_all_cookies()
    yield engine
    engine.navigate("about:blank")
