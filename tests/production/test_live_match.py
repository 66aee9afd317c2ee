"""The three-round match in Chromium, on two nodes that share only PostgreSQL."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.devices import chromium, devices
from tests.browser.live_match import play_three_rounds
from tests.production.test_proxy import nginx
from tools.ports import free_port

ANSWERS = "*Edition.objects.get(slug='classic').pool().values_list('key', flat=True)"

LOG_EVENTS = """
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => console.log(event.lastEventId.split("-")[0]));
  }
};
"""


def play_by_streams(addresses, answers):
    """Polling would hide a stream that did not get through, so this notes what the streams say."""
    lengths, phases = [], set()

    def note(response):
        if "/updates/" in response.url:
            lengths.append(response.headers.get("content-length"))

    with (
        sync_playwright() as playwright,
        chromium(playwright) as browser,
        devices(browser, ignore_https_errors=True) as device,
    ):

        def phone(**options):
            tab = device(**options)
            tab.add_init_script(LOG_EVENTS)
            tab.on("console", lambda line: phases.add(line.text))
            tab.on("response", note)
            return tab

        play_three_rounds(phone, addresses, answers)
    assert set(lengths) == {None}
    assert phases >= {"lobby", "countdown", "playing", "break", "podium"}


@pytest.mark.parametrize("way", ["direct", "nginx"])
def test_a_match_is_played_across_two_nodes(make_site, tmp_path, way):
    ports, https_port = [free_port(), free_port()], free_port()
    public = f"https://127.0.0.1:{https_port}"
    proxied = {"SOLDLE_URL": public, "SOLDLE_PROXY_COUNT": "1"} if way == "nginx" else {}
    one = make_site(name="one", **proxied)
    two = make_site("sqlite", "two", DATABASE_URL=one.environment["DATABASE_URL"], **proxied)
    with contextlib.ExitStack() as stack:
        for node, port in zip([one, two], ports, strict=True):
            stack.enter_context(node.serving(port))
        addresses = [f"http://127.0.0.1:{port}" for port in ports]
        if proxied:
            stack.enter_context(nginx(tmp_path, free_port(), https_port, *ports))
            addresses = [public]
        # Other tests' Playwright may have a loop running in this thread.
        thread = stack.enter_context(ThreadPoolExecutor(1))
        thread.submit(play_by_streams, addresses, one.ask(ANSWERS).split()).result()
