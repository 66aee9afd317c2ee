import re

from tests.visitor import parse


def test_static_files_are_hashed_precompressed_and_cached_for_a_year(guest):
    page = parse(guest.get("/"))
    urls = [tag.get("src") or tag["href"] for tag in page.select("script, link[rel=stylesheet]")]
    assert urls
    for url in urls:
        response = guest.get(url, headers={"Accept-Encoding": "br"})
        assert re.fullmatch(r"/static/.+\.[0-9a-f]{12}\.(js|css)", url)
        assert response["Content-Encoding"] == "br"
        assert int(re.search(r"max-age=(\d+)", response["Cache-Control"])[1]) >= 365 * 24 * 3600


def test_the_policy_allows_no_inline_script_and_no_eval(guest):
    for url in ["/", "/settings/", "/nowhere/"]:
        policy = guest.get(url)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
