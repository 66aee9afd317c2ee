from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}


class Tab:
    """A Playwright page, with the things a player does."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def click(self, selector, **options):
        """A page that a click leads to is shown before its scripts have run, so wait for them."""
        self.page.click(selector, **options)
        self.page.wait_for_load_state("domcontentloaded")

    def begin(self, url="/"):
        self.page.goto(url)
        with self.page.expect_response("**/help/"):
            self.page.locator("#help-form button").click()
        return self

    def sibling(self, url="/"):
        """Another tab of the same browser."""
        page = self.page.context.new_page()
        page.goto(url)
        return Tab(page)

    def enter(self, word):
        self.page.keyboard.type(word)
        self.page.keyboard.press("Enter")

    def play(self, *words):
        for word in words:
            turn = int(self.page.locator("#turn").input_value())
            self.page.wait_for_load_state()  # after a link, the board is there before its script
            self.enter(word)
            self.expect("#turn").to_have_value(str(turn + 1))

    def look_again(self):
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    @contextmanager
    def frozen(self):
        """Animations stand still, so that what waits for them can be looked at in any time."""
        devtools = self.page.context.new_cdp_session(self.page)
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
        yield
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})

    def expect_no_request(self):
        self.expect(".htmx-request").to_have_count(0)

    def expect(self, selector):
        return expect(self.page.locator(selector))

    def expect_row(self, index, word):
        self.expect(f"#r0-{index}").to_have_text(word)

    def violations(self):
        """What axe finds. Sending its script, or its whole report, costs more than the check."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        # Preloading would copy the admin's imported CSS inline, which the page's policy forbids.
        options = {"resultTypes": ["violations"], "preload": False}
        found = self.page.evaluate(
            "(options) => axe.run(options).then((report) => report.violations)", options
        )
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]

    def overflows(self):
        return self.page.evaluate(
            "({x: document.documentElement.scrollWidth > innerWidth,"
            "  y: document.documentElement.scrollHeight > innerHeight})"
        )
