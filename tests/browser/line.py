import threading
from contextlib import contextmanager


def unreadable(environ, start_response):
    """A reply that a page sees as a network error. Chromium would retry on a closed socket."""
    start_response("200 OK", [("Content-Type", "text/html"), ("Content-Encoding", "gzip")])
    return [b"This is not gzip."]


def nothing(environ, start_response):
    """A reply that leaves a form's page as it is, as when the browser gives up waiting."""
    start_response("204 No Content", [])
    return []


def server_error(environ, start_response):
    start_response("500 Internal Server Error", [("Content-Type", "text/plain")])
    return [b"Oops"]


class Line:
    """The connection to the site, as a WSGI wrapper that a test can break or slow.

    Playwright's routing is not used for this: it can miss a request while it is being switched on
    or off, and around a service worker. A fault here lasts for its `with` block, and meets every
    request whose address contains `part`.
    """

    def __init__(self, site):
        self.site = site
        self.faults = []

    def __call__(self, environ, start_response):
        address = f"{environ['PATH_INFO']}?{environ['QUERY_STRING']}"
        answers = [answer for part, answer in self.faults if part in address]
        return (answers[-1] if answers else self.site)(environ, start_response)

    def down(self, part):
        """The site never hears the request."""
        return self._during(part, unreadable)

    def losing_replies(self, part, instead=unreadable):
        """The site carries the request out, and the browser never learns of it."""

        def answer(environ, start_response):
            self.site(environ, lambda status, headers: None).close()
            return instead(environ, start_response)

        return self._during(part, answer)

    def erring(self, part):
        return self._during(part, server_error)

    @contextmanager
    def holding(self, part):
        """Requests wait until the block ends, and then meet the line as it is."""
        released = threading.Event()

        def answer(environ, start_response):
            released.wait()
            return self(environ, start_response)

        try:
            with self._during(part, answer):
                yield
        finally:
            released.set()

    @contextmanager
    def _during(self, part, answer):
        before, self.faults = self.faults, [*self.faults, (part, answer)]
        try:
            yield
        finally:
            self.faults = before
