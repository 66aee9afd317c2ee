"""A server on loopback that stands in for a push service or a chat service."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LONGEST_HANG_SECONDS = 10


@dataclass
class Received:
    path: str
    headers: Message
    body: bytes


class StandIn(ThreadingHTTPServer):
    """Answers `/410/…` with 410, and so on, unless `status` is set. `/hang/…` gets no answer.

    `rules` is given each request, and returns a status and headers where the real service would
    answer in its own way.
    """

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.status = None
        self.retry_after = None
        self.dialled = 0
        self.rules = lambda request: None
        self.received = []
        self.stopping = threading.Event()

    def verify_request(self, request, client_address):
        self.dialled += 1
        return True


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Received(self.path, self.headers, body)
        self.server.received.append(request)
        usual = {"Retry-After": self.server.retry_after} if self.server.retry_after else {}
        status, headers = self.server.rules(request) or (
            self.server.status or self.path.split("/")[1],
            usual,
        )
        if status == "hang":
            self.server.stopping.wait(LONGEST_HANG_SECONDS)
            return
        self.send_response(int(status))
        self.send_header("Location", "/201/redirected")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()
