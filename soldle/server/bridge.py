"""Runs Django's WSGI application for an ASGI server, on threads that never wait for a client.

a2wsgi's own middleware reads and writes from the thread, and crosses to the event loop for each
message. This takes only its translation of the request, and crosses once.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import IO, Any, NamedTuple, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

from a2wsgi.asgi_typing import HTTPScope, Receive, Send
from a2wsgi.wsgi import Body, build_environ
from django.conf import settings
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage, staticfiles_storage
from django.db import connections
from django.urls import reverse
from django.utils import timezone

from games.web.requests import ARRIVED_AT
from games.web.streams import SOURCE
from soldle.middleware.limits import REFUSAL, body_limit, declares_too_much
from soldle.server.bodies import BodyReader, Disconnected, Refused
from soldle.server.streams import Streams
from soldle.server.watchdog import Watchdog

THREADS = 2
SIGN_ON_THREADS = 8


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class Bridge:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._bodies = BodyReader()
        self._watchdog = Watchdog()
        self._streams = Streams(self._watchdog)
        self._threads = ThreadPoolExecutor(THREADS, "django")
        # Static files have a thread of their own, so they never queue behind the database.
        self._static_thread = ThreadPoolExecutor(1, "static")
        names = cast(ManifestStaticFilesStorage, staticfiles_storage).hashed_files.values()
        self._static_paths = {f"{settings.STATIC_URL}{name}" for name in names}
        # So has single sign-on, which waits for its provider and must not hold up the games.
        self._sign_on_threads = ThreadPoolExecutor(SIGN_ON_THREADS, "sign-on")
        self._sign_on_paths = {reverse("sso_leave"), reverse("sso_callback")}

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        body = self._bodies.new_file()
        try:
            environ = _environ(scope, body)
            await self._read_body(scope["path"], environ, receive)
            # After the body, so that nobody can begin a request early and fill it in later.
            environ[ARRIVED_AT] = timezone.now()
            status, headers, content = await self._run_in_thread(scope["path"], environ)
        except Disconnected:
            return
        finally:
            self._bodies.discard(body)
        source = environ.pop(SOURCE, None)
        if source and status == HTTPStatus.OK and self._streams.has_room_for(source):
            await self._streams.serve(source, headers, receive, send)
        else:
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": content})

    async def _read_body(self, path: str, environ: WSGIEnvironment, receive: Receive) -> None:
        """Read the body, or note a refusal, which Django explains in the visitor's language."""
        most = body_limit(path)
        if declares_too_much(environ, most):
            environ[REFUSAL] = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        elif environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            try:
                size = await self._bodies.fill(environ["wsgi.input"], receive, most=most)
            except Refused as refused:
                environ[REFUSAL] = refused.status
            else:
                environ["CONTENT_LENGTH"] = str(size)  # a chunked request has none

    async def _run_in_thread(self, path: str, environ: WSGIEnvironment) -> Reply:
        loop = asyncio.get_running_loop()
        if path in self._sign_on_paths:
            return await loop.run_in_executor(self._sign_on_threads, self._run_and_close, environ)
        threads = self._static_thread if path in self._static_paths else self._threads
        return await loop.run_in_executor(threads, self._run, environ)

    def _run_and_close(self, environ: WSGIEnvironment) -> Reply:
        """For threads that are mostly idle, and so should keep no connection to the database."""
        try:
            return self._run(environ)
        finally:
            connections.close_all()

    def _run(self, environ: WSGIEnvironment) -> Reply:
        if self._watchdog.is_database_frozen:
            environ[REFUSAL] = HTTPStatus.SERVICE_UNAVAILABLE
        with self._watchdog.watching():
            return _whole_reply(self._application, environ)


def _environ(scope: HTTPScope, body: IO[bytes]) -> WSGIEnvironment:
    plain = scope.copy()
    plain["query_string"] = b""  # a2wsgi raises on one that is not ASCII
    # X_Forwarded_For would otherwise pass for X-Forwarded-For.
    plain["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
    environ = build_environ(plain, cast(Body, body))
    return {**environ, "QUERY_STRING": scope["query_string"].decode("latin-1")}


def _whole_reply(application: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    status = 0
    headers: list[tuple[bytes, bytes]] = []
    chunks: list[bytes] = []

    def start_response(
        line: str, fields: list[tuple[str, str]], exc_info: Any = None, /
    ) -> Callable[[bytes], None]:
        nonlocal status, headers
        status = int(line[:3])
        headers = [
            (name.lower().encode(), value.strip().encode("latin-1")) for name, value in fields
        ]
        return chunks.append

    response = application(environ, start_response)
    try:
        chunks.extend(response)
    finally:
        if hasattr(response, "close"):
            response.close()
    return Reply(status, headers, b"".join(chunks))
