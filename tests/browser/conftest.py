import pytest
from playwright.sync_api import sync_playwright

from tests.browser.devices import chromium, devices
from tests.browser.host_page import HostPage
from tests.browser.line import Line


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with chromium(playwright) as browser:
        yield browser


@pytest.fixture
def device(browser, live_server, transactional_db):
    with devices(browser, base_url=live_server.url) as device:
        yield device


@pytest.fixture
def tab(device, puzzle):
    """Today's game, with the help closed."""
    return device().begin()


@pytest.fixture
def host_page(device, live_server, set_site):
    """Someone else's page, which is allowed to frame the game."""
    with HostPage(device, live_server, set_site) as page:
        yield page


@pytest.fixture
def line(live_server):
    server = live_server.thread.httpd
    line = Line(server.get_app())
    server.set_app(line)
    yield line
    server.set_app(line.site)
