"""The ASGI front, without a server. tests/production has it behind Granian."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.handlers.wsgi import WSGIHandler

from soldle.server import bodies
from soldle.server.bridge import SIGN_ON_THREADS, THREADS, Bridge
from soldle.server.watchdog import Watchdog

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def no_watchdog(monkeypatch):
    """Its thread would outlive the test."""
    monkeypatch.setattr(Watchdog, "_watch", lambda self: None)


def post(path, chunks, *, pause=0, ends=True, application=None, **headers):
    """The status and the text of the reply, if there is one."""
    messages = [{"type": "http.request", "body": chunk, "more_body": True} for chunk in chunks]
    messages.append({"type": "http.request" if ends else "http.disconnect"})
    headers = {"host": "testserver", "transfer-encoding": "chunked"} | headers
    scope = {
        "type": "http",
        "http_version": "1.1",
        "method": "POST",
        "path": path,
        "query_string": b"",
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    sent = []

    async def receive():
        await asyncio.sleep(pause)
        return messages.pop(0)

    async def send(message):
        sent.append(message)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        bridge = Bridge(application or WSGIHandler())
        thread.submit(asyncio.run, bridge(scope, receive, send)).result()
    return (sent[0]["status"], sent[1]["body"].decode()) if sent else None


def echo(environ, start_response):
    start_response("200 OK", [])
    return [environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))]


def test_a_steady_upload_may_outlast_the_deadline(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 1)
    chunks = [f"{number:5000}".encode() for number in range(60)]
    reply = post("/admin/", chunks, pause=0.02, application=echo)
    assert reply == (200, b"".join(chunks).decode())


def test_a_fast_start_buys_no_time_for_a_trickle(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.1)
    status, text = post("/checkword", [bytes(50_000), *[b" "] * 100], pause=0.02)
    assert (status, json.loads(text)["error"]) == (408, "too_slow")


def test_a_chunked_body_has_the_same_limit_in_the_visitors_language():
    status, text = post("/stats/import/", [bytes(100_000)] * 3, **{"accept-language": "es"})
    assert (status, 'lang="es"' in text, "256,0" in text) == (413, True, True)


def test_half_a_request_never_reaches_django():
    assert post("/", [b"guess=cra"], ends=False, application=pytest.fail) is None


def test_an_upload_that_cannot_be_kept_is_a_503(settings, tmp_path, caplog):
    settings.SOLDLE_DATA_DIR = tmp_path / "gone"
    assert post("/admin/login/", [bytes(100_000)])[0] == 503
    assert "Cannot keep an upload" in caplog.text


def test_a_header_with_underscores_cannot_pass_for_the_proxys():
    def forwarded_for(environ, start_response):
        start_response("200 OK", [])
        return [environ["HTTP_X_FORWARDED_FOR"].encode()]

    headers = {"x-forwarded-for": "192.0.2.1", "x_forwarded_for": "192.0.2.2"}
    assert post("/", [], application=forwarded_for, **headers) == (200, "192.0.2.1")


def test_plain_wsgi_says_that_a_chunked_form_needs_a_length(client):
    response = client.generic("POST", "/settings/", headers={"Transfer-Encoding": "chunked"})
    assert (response.status_code, "Content-Length" in response.text) == (411, True)


def test_sign_ons_wait_for_their_provider_together_and_hold_up_no_game():
    together = threading.Barrier(SIGN_ON_THREADS + THREADS)

    def wait_for_the_others(environ, start_response):
        together.wait(timeout=20)
        start_response("200 OK", [])
        return [b""]

    bridge, statuses = Bridge(wait_for_the_others), []

    async def send(message):
        if "status" in message:
            statuses.append(message["status"])

    async def get_all(paths):
        scope = {"type": "http", "http_version": "1.1", "method": "GET", "query_string": b""}
        await asyncio.gather(
            *(bridge(scope | {"path": path, "headers": []}, None, send) for path in paths)
        )

    paths = ["/accounts/sso/callback/"] * SIGN_ON_THREADS + ["/"] * THREADS
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, get_all(paths)).result()
    assert statuses == [200] * len(paths)
