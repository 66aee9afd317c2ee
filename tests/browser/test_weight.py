import json
from pathlib import Path

import pytest
from django.test import Client

WEIGHTS = json.loads((Path(__file__).parent / "weights.json").read_text())


def first_visit(tab, live_server, path):
    """The bytes of all that Chromium asks for, with headers, in gzip: plain http gets no Brotli."""
    urls = set()
    tab.on("request", lambda request: urls.add(request.url))
    tab.goto(path, wait_until="networkidle")
    urls.add(tab.evaluate("document.querySelector('link[rel=icon]').href"))
    sizes = {}
    for url in urls:
        assert url.startswith(f"{live_server.url}/")
        response = Client().get(url, headers={"Accept-Encoding": "gzip"})
        assert response.status_code == 200
        sizes[url] = len(response.serialize_headers()) + len(response.getvalue())
    return sizes


def check_weight(name, measured):
    assert measured <= WEIGHTS[name]["budget"]
    assert measured == pytest.approx(WEIGHTS[name]["recorded"], abs=400), "update weights.json"


def test_a_first_visit_is_light_and_all_from_this_site(device, puzzle, live_server):
    check_weight("game", sum(first_visit(device(), live_server, "/").values()))
