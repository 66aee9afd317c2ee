"""Chromium, for the sections that need a real browser."""

import contextlib
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from tools.bench.processes import BenchError

NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
PHONE = ViewportSize(width=360, height=640)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        raise BenchError("This section needs Chromium, and there is none on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()
