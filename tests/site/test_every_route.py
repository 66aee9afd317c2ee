"""Walks the URL table, so that these hold for routes added later too."""

import re
import unicodedata

import pytest

from tests.site.pages import visitors
from tests.site.routes import urls

JUNK = ["\0", "<script>'\"", "9" * 30, "-1", "😀" * 99, "", "9999-12-31"]
FIELDS = re.findall(
    r"\w+",
    "guess turn tz seen stamp report next theme month length page q o p login password email "
    "username pasted played last_date word clue name nickname edition period member words "
    "kept thing kind target action code shown of round seat stage screen",
)


@pytest.mark.parametrize("kind", ["newcomer", "guest", "member", "admin"])
@pytest.mark.slow
def test_no_route_gives_a_500_on_malformed_input(values, kind):
    odd = {name: ["%00", "9" * 30, "0001-01-01", "9999-12-31"] for name in values}
    browser = visitors(kind)
    for url in urls(odd):
        if kind == "admin" or not url.startswith("/admin/"):
            assert browser.get(url).status_code < 500, url
    for url in urls(values):
        if re.search("logout", url) or url.startswith("/admin/") != (kind == "admin"):
            continue
        for junk in JUNK[: 3 if kind == "admin" else None]:
            fields = dict.fromkeys(FIELDS, junk)
            assert browser.get(url, fields).status_code < 500, (url, junk)
            assert browser.post(url, fields).status_code < 500, (url, junk)
        for content_type in ["application/json", "multipart/form-data; boundary=", "text/plain"]:
            assert browser.generic("POST", url, b"\xff{[", content_type).status_code < 500, url
        assert browser.delete(url).status_code < 500, url


@pytest.mark.parametrize("kind", ["guest", "admin"])
@pytest.mark.slow
def test_no_route_normalises_text_before_checking_its_length(values, kind, monkeypatch):
    """Normalising takes quadratic time: 120,000 accents would hold a thread for 12 seconds."""
    normalize, text, browser = unicodedata.normalize, "a" + "\u0301\u0316" * 1200, visitors(kind)

    def watched(form, typed):
        assert len(typed) < len(text), url
        return normalize(form, typed)

    monkeypatch.setattr(unicodedata, "normalize", watched)
    fields = dict.fromkeys([*FIELDS, "text", "challenge", "password1", "password2"], text)
    for url in urls(values):
        if "logout" not in url and url.startswith("/admin/") == (kind == "admin"):
            browser.get(url, fields)
            browser.post(url, fields)
            browser.post(url, {"word": text}, "application/json")
    for url, others in [("/challenges/new/", {"word": "cecum"}), ("/play/classic/2026-06-10/", {})]:
        for name in ["clue", "report", "guess"]:
            browser.post(url, others | {name: text})
